"""The protocol that every game follows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib import resources
from typing import Any, ClassVar, Generic, Protocol, TypedDict, TypeVar

from msgspec import Struct

from cricket_engine.charts.selection import ELEVEN, pick_eleven, with_reserves
from cricket_engine.charts.teams import Team
from cricket_engine.charts.weights import SHARE_OF_BALLS, Weights
from cricket_engine.formats import RatingSet, parse_format
from cricket_engine.play.coaching import Coaching
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Decision, Move, Prompt
from cricket_engine.play.events import Event, Log, of_last_entry
from cricket_engine.play.randomness import Dice
from cricket_engine.play.scenarios import ScenarioBook
from cricket_engine.play.setup import GameInfo, Setup
from cricket_engine.scoring.record import MatchRecord, Side


class State(Struct, gc=False):
    """The public part of every game's state. The match is over once `record.result` is set."""

    record: MatchRecord
    crease: Crease


class SheetLine(Struct):
    """What a scoresheet says beside a player's name."""

    bat: int
    bowl: int
    position: str


class DealtCard(Struct):
    """A player's card, before any match has changed it."""

    name: str
    kind: str
    values: dict[str, str]  # by label


class Scene(TypedDict):
    """What a game's template draws, beside the view. Each game declares its own."""


StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=Struct)


class Bot(Protocol):
    """Made from the game and a seat. It remembers nothing, so that a saved match resumes with the same moves.

    It may list in `takes_default` the kinds of decision on which it always plays the default, and rolls no dice.
    A simulation then builds no view for those.
    """

    def move(self, view: Any, decision: Decision, dice: Dice) -> Move: ...


class Game(ABC, Generic[StateT, ViewT]):
    """One setup's rules. All that changes in a match is in its state, so a Game holds no secrets."""

    info: ClassVar[GameInfo]
    state_type: type[StateT]
    bots: ClassVar[Mapping[str, Callable[[Any, int], Bot]]]  # beside `random`, which every game has
    ready_teams: ClassVar[tuple[Team, ...]] = ()  # teams that come with the game
    weights: ClassVar[Mapping[RatingSet, Weights]] = SHARE_OF_BALLS  # for bots that buy players
    scenarios: ClassVar[ScenarioBook | None] = None
    coaching: ClassVar[Coaching] = Coaching()

    def __init__(self, setup: Setup) -> None:
        """Raises SetupError if these teams, options or components cannot be played."""
        self.setup = setup
        self.format = parse_format(setup.format)
        if setup.position:
            self.info.require_holds(setup.position, setup.rules)

    @classmethod
    def own_components(cls) -> str:
        """The JSON that is played with when a pack brings none."""
        return resources.files(cls.__module__.rpartition(".")[0]).joinpath("components.json").read_text("utf-8")

    @classmethod
    def components_in_play(cls, components: str, rating_set: RatingSet) -> str:
        """Text that is the same for any two sets of components that play this kind of match alike."""
        return components

    @classmethod
    def editable_components(cls, components: str, rating_set: RatingSet) -> str:
        """The same components with any generated table written out in full, for a person to edit."""
        return components

    @classmethod
    def printable(cls, components: str, rating_set: RatingSet, teams: Sequence[Team]) -> dict[str, Any]:
        """What the templates of `info.kit` need in order to draw its parts."""
        return {}

    def new_record(self) -> MatchRecord:
        setup, (home, away) = self.setup, self.setup.teams
        if position := setup.position:
            record = position.fresh_record()
            record.by_ball = self.info.by_ball
            record.notes.append(f"Taken over from {position.title or 'another match'}, with {position.when}.")
            return record
        record = MatchRecord((Side(home.name), Side(away.name)), self.format.overs, by_ball=self.info.by_ball)
        record.gender, record.team_type = setup.gender, setup.team_type
        record.balls_per_over = self.format.balls_per_over
        record.venue = setup.ground.name if setup.ground else None
        if (cap := int(setup.options.get("overseas_cap", ELEVEN))) < ELEVEN:
            for team in setup.teams:
                at_home = sum(not player.overseas for player in team.players)
                if min(ELEVEN, len(team.players)) - at_home > cap:
                    record.notes.append(f"{team.name} had too few home players to keep to {cap} from overseas.")
        return record

    @abstractmethod
    def start(self, seed: str, log: Log) -> StateT:
        """The state at the first decision. It holds Dice named from the seed, never the seed."""

    @abstractmethod
    def decision(self, state: StateT) -> Decision:
        """Who decides next in an unfinished match, and what is legal. Public facts alone settle who and what kind."""

    @abstractmethod
    def apply(self, state: StateT, decision: Decision, move: Move, log: Log) -> None:
        """Play a move that has been checked, and carry on to the next decision or the result."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """Built from what a seat may see; None is a spectator. The score is in the record, which is public."""

    @abstractmethod
    def prompt(self, state: StateT, decision: Decision) -> Prompt:
        """The decision in words, from what its seat may see."""

    @abstractmethod
    def redeal(self, state: StateT, seat: int | None, dice: Dice) -> None:
        """Replace at random everything that a seat cannot see: hands, deck orders, secret picks and Dice."""

    def go_unseen(self) -> None:
        """Only the record of this match is wanted, so what only the table or a timeout needs may be left out."""

    def scene(self, view: ViewT, decision: Decision | None) -> Scene:
        """Whatever else the game's template needs in order to draw a view."""
        return {}

    def dealt(self, seat: int) -> list[DealtCard]:
        """A side's cards, as bots would pick it. All of it is public."""
        eleven = pick_eleven(with_reserves(self.setup.teams[seat], ELEVEN), self.format.rating_set)
        return [DealtCard(player.name, player.role, {}) for player in eleven]

    def sheet_lines(self, state: StateT, side: int) -> dict[str, SheetLine]:
        """By player, where the game knows more than the chart's ratings and role. All of it is public."""
        return {}

    @classmethod
    def played_with(cls, told: Sequence[Event]) -> tuple[str | None, list[str] | None, list[str]]:
        """The intent, field and cards of the entry that the last of these public events scored."""
        return None, None, [event.data["card"] for event in of_last_entry(told, "card")]

    def needs_captain(self, decision: Decision, move: Move) -> bool:
        """Whether a bot that is minding a person's side should hand it back rather than make this move."""
        return False

    def milestones(self, state: StateT) -> dict[str, int]:
        """Counters that "play my side until the next ..." waits on. Each changes when its moment comes."""
        innings = state.record.innings
        closed = sum(one.closed for one in innings)
        return {
            "over": closed + sum(one.tally.balls // state.record.balls_per_over for one in innings),
            "wicket": closed + sum(one.tally.wickets for one in innings),
            "innings": closed,
        }
