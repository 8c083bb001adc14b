"""What can happen in a league. Each kind is a stored format: add fields with defaults, and never change one.

The data holds names as they were at the time. Ids go in an event's own columns, which a league's file translates.
"""

from typing import ClassVar

from msgspec import Struct

from cricket_engine.words import counted, listed

EVENTS_VERSION = 1
KINDS: dict[str, type["Happening"]] = {}


class Happening(Struct, frozen=True):
    kind: ClassVar[str]
    words: ClassVar[str] = ""  # with its fields in braces
    people: ClassVar[tuple[str, ...]] = ()  # the fields that hold a person's name
    news: ClassVar[bool] = False  # it is about the cricket, and goes in the league's news and not its log
    routine: ClassVar[bool] = False  # it is in neither, and only in the feed
    for_members: ClassVar[bool] = False  # even in a public league

    def __init_subclass__(cls) -> None:
        KINDS[cls.kind] = cls

    @property
    def minor(self) -> bool:
        """Too small for the news, though it is of a kind that goes there."""
        return False

    @property
    def text(self) -> str:
        return self.words.format(**{name: getattr(self, name) for name in self.__struct_fields__})


def _instead_of(was: str) -> str:
    return f" The result had been: {was}." if was else ""


class Note(Happening, frozen=True):
    """A line of the log from before events had kinds."""

    kind, words = "note", "{line}"
    line: str


class SettingsChanged(Happening, frozen=True):
    kind, words = "league.changed", "Changed the league's {what}."
    what: str


class ChartsAccepted(Happening, frozen=True):
    kind = "league.charts_accepted"
    players: int
    components: bool
    crests: int = 0

    @property
    def text(self) -> str:
        changes = [f"changes to {counted(self.players, 'player')}"] * bool(self.players)
        changes += [counted(self.crests, "new crest")] * bool(self.crests) + ["new components"] * self.components
        return f"Accepted the latest charts: {listed(changes) or 'no ratings differ'}."


class SpectatorJoined(Happening, frozen=True):
    kind, words = "member.joined", "Joined as a spectator."


class MemberLeft(Happening, frozen=True):
    kind, words = "member.left", "Left the league."


class MemberRemoved(Happening, frozen=True):
    kind, words, people = "member.removed", "Removed {member} from the league.", ("member",)
    member: str


class CommissionerChanged(Happening, frozen=True):
    kind, words, people = "commissioner.changed", "Made {member} the commissioner.", ("member",)
    member: str


class ManagerChanged(Happening, frozen=True):
    kind, people = "team.manager_changed", ("manager", "former")
    team: str
    manager: str | None
    former: str | None

    @property
    def text(self) -> str:
        return f"{self.team} is now managed by {self.manager or 'a bot'}, in place of {self.former or 'a bot'}."


class TeamRenamed(Happening, frozen=True):
    kind, words = "team.renamed", "Renamed {former} to {team}."
    former: str
    team: str


class TeamJoined(Happening, frozen=True):
    kind, words = "team.joined", "{team} will be in the league from its next season."
    team: str


class TeamWithdrawn(Happening, frozen=True):
    kind, words = "team.withdrawn", "{team} will leave the league before its next season."
    team: str


class DivisionsChanged(Happening, frozen=True):
    kind, words, news = "team.promoted", "Promoted: {up}. Relegated: {down}.", True
    up: str
    down: str


class PlayerInjured(Happening, frozen=True):
    kind, news = "player.injured", True
    player: str
    team: str
    what: str
    rounds: int | None  # None for the rest of the season

    @property
    def minor(self) -> bool:
        """Most injuries are knocks, which would bury everything else."""
        return self.rounds is not None and self.rounds < 3

    @property
    def text(self) -> str:
        lasts = counted(self.rounds, "round") if self.rounds else "the rest of the season"
        return f"{self.player} ({self.team}) is out for {lasts} with {self.what}."


class OrdersMended(Happening, frozen=True):
    kind, words, news = "orders.mended", "Your orders for {fixture} named absent players. {changes}.", True
    fixture: str
    changes: str


class OrdersAtRisk(Happening, frozen=True):
    kind, routine = "orders.at_risk", True
    words = "Your orders for {fixture} name {players}, who cannot play. Orders close at {closes}."
    fixture: str
    players: str
    closes: str


class Milestone(Happening, frozen=True):
    kind, words, news = "player.milestone", "{player} ({team}) has reached {figure:,} {what} in the league.", True
    player: str
    team: str
    figure: int
    what: str


class RecordBroken(Happening, frozen=True):
    kind, news = "record.broken", True
    words = "{holder}: {figure} is the league's {record}, beating the {former} of {former_holder}."
    record: str
    holder: str
    figure: str
    former_holder: str
    former: str


class HonoursWon(Happening, frozen=True):
    kind, words, news = "season.honours", "The honours of season {season}. {awards}.", True
    season: int
    awards: str


class PlayerRetired(Happening, frozen=True):
    kind, news = "player.retired", True
    player: str
    age: int
    matches: int
    runs: int
    wickets: int
    famous: bool

    @property
    def text(self) -> str:
        figures = [counted(self.runs, "run")] * (self.runs > 5 * self.wickets)
        figures += [counted(self.wickets, "wicket")] * (self.wickets * 100 > self.runs)
        career = f"{' and '.join(figures) or 'no runs'} in {self.matches} {'match' if self.matches == 1 else 'matches'}"
        return f"{self.player} retires at {self.age}, with {career}{', and enters the hall of fame' * self.famous}."


class NewcomersArrived(Happening, frozen=True):
    kind, news = "player.arrived", True
    year: int
    count: int
    prospects: str

    @property
    def text(self) -> str:
        return f"{self.year} brings {counted(self.count, 'newcomer')}. The scouts like {self.prospects}."


class PointsDocked(Happening, frozen=True):
    kind = "team.docked"
    team: str
    points: int
    season: int

    @property
    def text(self) -> str:
        done = f"Docked {self.team}" if self.points > 0 else f"Gave {self.team} back"
        return f"{done} {counted(abs(self.points), 'point')} in season {self.season}."


class FixtureMoved(Happening, frozen=True):
    kind, words = "fixture.moved", "Moved {fixture} to {when}."
    fixture: str
    when: str


class FixtureVoided(Happening, frozen=True):
    kind = "fixture.voided"
    fixture: str
    was: str

    @property
    def text(self) -> str:
        return f"Voided {self.fixture}, to be played again.{_instead_of(self.was)}"


class ResultEntered(Happening, frozen=True):
    kind = "fixture.entered"
    fixture: str
    result: str
    was: str

    @property
    def text(self) -> str:
        return f"Settled {self.fixture}: {self.result}.{_instead_of(self.was)}"


class MatchRestored(Happening, frozen=True):
    kind = "fixture.restored"
    fixture: str
    result: str
    was: str

    @property
    def text(self) -> str:
        return f"Restored what was played for {self.fixture}: {self.result}.{_instead_of(self.was)}"


class LeftToBots(Happening, frozen=True):
    kind, words = "fixture.left_to_bots", "Had {fixture} played to its end."
    fixture: str


class ScoredByHand(Happening, frozen=True):
    kind, words = "fixture.scored_by_hand", "Scored {fixture} by hand: {result}."
    fixture: str
    result: str


class ScoreDiscarded(Happening, frozen=True):
    kind, words = "fixture.score_discarded", "Discarded the unsigned score of {fixture}."
    fixture: str


class FixtureProposed(Happening, frozen=True):
    kind, words, routine = "fixture.proposed", "{team} would like to play {fixture} at the table.", True
    team: str
    fixture: str


class MatchFinished(Happening, frozen=True):
    kind, routine = "match.finished", True
    home: str
    away: str
    home_score: str
    away_score: str
    result: str

    @property
    def text(self) -> str:
        sides = f"{self.home} {self.home_score}".strip(), f"{self.away} {self.away_score}".strip()
        return f"{' v '.join(sides)}: {self.result}."


class RoundFinished(Happening, frozen=True):
    kind, words, routine = "round.finished", "Round {round} of season {season} is over.", True
    season: int
    round: int


class SeasonFinished(Happening, frozen=True):
    kind = "season.finished"
    season: int
    champion: str | None

    @property
    def text(self) -> str:
        ending = f"{self.champion} are the champions" if self.champion else "the title is shared"
        return f"Season {self.season} is over, and {ending}."


class MethodChosen(Happening, frozen=True):
    kind, words = "market.method_chosen", "Squads for season {season}: {method}."
    season: int
    method: str


class SaleUndone(Happening, frozen=True):
    kind, words = "market.sale_undone", "Undid the sale of {player} in the auction for season {season}."
    player: str
    season: int


class RoomLeftToBots(Happening, frozen=True):
    kind, words = "market.left_to_bots", "Let the bots finish the {method} for season {season}."
    method: str
    season: int


class TradeOffered(Happening, frozen=True):
    kind, words = "deal.offered", "{proposer} offered {gives} to {receiver}, for {takes}."
    proposer: str
    receiver: str
    gives: str
    takes: str
    deal: int = 0  # an id, since no file carries what only one team may see


class OfferAnswered(Happening, frozen=True):
    kind, words, routine = "deal.answered", "The offer from {proposer} to {receiver} {ending}.", True
    proposer: str
    receiver: str
    ending: str
    deal: int


class TradeMade(Happening, frozen=True):
    kind, words = "deal.traded", "{proposer} traded {gives} to {receiver}, for {takes}."
    proposer: str
    receiver: str
    gives: str
    takes: str


class TradeVetoed(Happening, frozen=True):
    kind, words = "deal.vetoed", "Vetoed a trade between {proposer} and {receiver}."
    proposer: str
    receiver: str


class PlayerSigned(Happening, frozen=True):
    kind = "deal.signed"
    team: str
    player: str
    released: str | None

    @property
    def text(self) -> str:
        return f"{self.team} signed {self.player}{f', and released {self.released}' if self.released else ''}."


class MarketAnnounced(Happening, frozen=True):
    kind, words = "market.announced", "Season {season} begins with {market}."
    season: int
    market: str


class MarketOpening(Happening, frozen=True):
    kind, words, routine = "market.opening", "The {method} for season {season} opens at {opens}.", True
    method: str
    season: int
    opens: str


class MarketOpened(Happening, frozen=True):
    kind, words, routine = "market.opened", "The {method} for season {season} is open.", True
    method: str
    season: int


class Outbid(Happening, frozen=True):
    kind, routine = "market.outbid", True
    player: str
    team: str
    price: str
    sold: bool

    @property
    def text(self) -> str:
        return f"You were outbid for {self.player}: {self.team} {'paid' if self.sold else 'bid'} {self.price}."


class PlayersKept(Happening, frozen=True):
    kind = "market.kept"
    team: str
    kept: int
    released: tuple[str, ...]  # the best few
    others: int

    @property
    def text(self) -> str:
        more = f" and {counted(self.others, 'other')}" if self.others else ""
        return (
            f"{self.team} kept {counted(self.kept, 'player')}, and let go {', '.join(self.released) or 'nobody'}{more}."
        )


class RetentionsDropped(Happening, frozen=True):
    kind, routine = "market.retentions_dropped", True
    words = "The players you chose to keep for season {season} no longer fit the rules. A bot chooses unless you do."
    season: int


class SetOpened(Happening, frozen=True):
    kind, words = "market.set_opened", "{set}: sealed bids for {players} close at {closes}."
    set: str
    players: str
    closes: str


class AuctionFinished(Happening, frozen=True):
    kind = "market.auction_finished"
    season: int
    sold: int
    top_buys: tuple[str, ...]

    @property
    def text(self) -> str:
        top = f" Top buys: {'; '.join(self.top_buys)}." if self.top_buys else ""
        return f"The auction for season {self.season} is over, with {counted(self.sold, 'player')} sold.{top}"


class MessagePosted(Happening, frozen=True):
    kind, words, routine, for_members = "board.message", "{message}", True, True
    message: str


class Announced(Happening, frozen=True):
    kind, words, routine, for_members = "board.announcement", "{message}", True, True
    message: str


def kinds_that_are(*qualities: str) -> list[str]:
    """Those with any of these class attributes set."""
    return [kind for kind, shape in KINDS.items() if any(getattr(shape, quality) for quality in qualities)]
