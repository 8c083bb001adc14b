"""A fixture, and the slots that stand for its sides until they are known."""

from typing import Literal

from msgspec import Struct

from cricket_engine.words import ordinal


class Slot(Struct, frozen=True, omit_defaults=True):
    """`number` counts from 1: a team's place in the entry list, a place in a table, or an earlier fixture."""

    source: Literal["entry", "place", "winner", "loser"]
    number: int
    of: str = ""  # the name of that table or fixture

    def __str__(self) -> str:
        if self.source == "entry":
            return f"Seed {self.number}"
        if self.source == "place":
            return f"{ordinal(self.number)} in {self.of if self.of.startswith('Group') else 'the table'}"
        return f"{self.source.capitalize()} of {self.of}"


class Fixture(Struct, frozen=True, omit_defaults=True):
    number: int  # from 1, in playing order
    round: int  # from 1; nobody plays twice in one, and its sides depend on earlier rounds alone
    stage: str  # "League", "Group A", "Series", "Playoffs", "Semi-finals", "Final"
    name: str  # "Match 12", "Qualifier 1", "Semi-final 2", "Final"
    home: Slot
    away: Slot
    knockout: bool = False  # if not, it counts in the table that `stage` names

    @property
    def winner(self) -> Slot:
        return Slot("winner", self.number, self.name)

    @property
    def loser(self) -> Slot:
        return Slot("loser", self.number, self.name)
