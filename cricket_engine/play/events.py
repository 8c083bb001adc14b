"""What happened at the table, and who may know it."""

from typing import Any

from msgspec import Struct

EVERYONE = None


class Event(Struct):
    audience: int | None  # the one seat that may see it, or EVERYONE
    kind: str
    text: str  # a sentence for the table's log
    data: dict[str, Any] = {}  # plain JSON, for drawing dice and cards

    def visible_to(self, seat: int | None) -> bool:
        return self.audience is EVERYONE or self.audience == seat


# None when nobody is watching, so that a simulation words no sentences.
Log = list[Event] | None
