"""Set challenges, for a game that offers them. Each is a match against a bot, in which the player has seat 0."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from cricket_engine.play.setup import Option

SCENARIO_OPTION = "scenario"  # the text option that carries a scenario's code
PLAYER_SEAT = 0  # the goal is met when this seat is the result's winner


class Scenario(Struct, frozen=True):
    """A challenge, in words."""

    code: str  # a level's key, or the whole of a player's own scenario; safe in a link
    title: str
    level: str  # such as "Easy"; empty for a player's own
    story: str
    goal: str
    facts: tuple[tuple[str, str], ...]  # such as ("Pitch", "Green")
    format: str
    settings: dict[str, str]  # by the book's `settings`, so that a player can start his own from this one
    note: str = ""  # a few words on what sets this level apart


class ScenarioBook(Struct, frozen=True):
    rules: str  # the preset that they are played under
    levels: tuple[Scenario, ...]  # in the order of play; the levels of one scenario share a title
    settings: tuple[Option, ...]  # what a player's own scenario can set
    read: Callable[[str], Scenario]  # from a code; raises SetupError
    compose: Callable[[Mapping[str, object]], Scenario]  # from settings; raises SetupError

    def after(self, code: str) -> Scenario | None:
        """The level that success in this one leads on to."""
        codes = [level.code for level in self.levels]
        return self.levels[codes.index(code) + 1] if code in codes[:-1] else None
