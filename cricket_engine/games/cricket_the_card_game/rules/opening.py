"""Before the first over: the elevens, the toss, the stadium and the captains."""

from functools import lru_cache

from cricket_engine.charts.selection import ELEVEN, pick_eleven, with_reserves
from cricket_engine.charts.teams import Player
from cricket_engine.games.cricket_the_card_game.rules.components import Components, Stadium
from cricket_engine.games.cricket_the_card_game.rules.innings import begin_innings, take_over
from cricket_engine.games.cricket_the_card_game.rules.play import Play
from cricket_engine.games.cricket_the_card_game.rules.players import deal_cards, printed_values
from cricket_engine.games.cricket_the_card_game.rules.state import SharedTable
from cricket_engine.games.cricket_the_card_game.rules.venue import LIFT, cheer, stadium_chance
from cricket_engine.play import team_sheets
from cricket_engine.play.dealing import Entrant, entrant
from cricket_engine.play.decisions import Move, Quota, Select
from cricket_engine.play.positions import Position
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import Setup

PHASES = frozenset({"eleven", "keeper", "call", "stadium", "toss", "captain", "boost"})
_FAVOURED = {
    "pace": "bowling for pace bowlers",
    "spin": "bowling for spinners",
    "left": "batting for left-handers",
    "right": "batting for right-handers",
    "run-rate": "run rate for every batter",
}


def stadium_effect(stadium: Stadium) -> str:
    others = f" and +{stadium.others} for the rest" if stadium.others and stadium.favours != "run-rate" else ""
    return f"+{stadium.boost} {_FAVOURED[stadium.favours]}{others}"


@lru_cache(maxsize=64)
def _squad(side: Entrant, parts: Components) -> dict[str, Player]:
    for player in side.team.players:
        printed_values(player, parts)  # a bad card is refused now, not in mid-match
    return {player.id: player for player in with_reserves(side.team, ELEVEN)}


@lru_cache(maxsize=64)
def _usual_eleven(side: Entrant, most_overseas: int) -> tuple[tuple[str, ...], tuple[Quota, ...]]:
    squad = with_reserves(side.team, ELEVEN)
    # A squad with too few home players still takes the field.
    cap = max(most_overseas, ELEVEN - sum(not player.overseas for player in squad))
    usual = pick_eleven(squad, "t20", cap, side.orders.must_play)
    return tuple(player.id for player in usual), tuple(team_sheets.overseas_quotas(squad, cap, usual))


class Opening:
    def __init__(self, setup: Setup, parts: Components) -> None:
        self.setup = setup
        self.parts = parts
        self._entrants = [entrant(team, orders) for team, orders in zip(setup.teams, setup.orders, strict=True)]
        self.squads = [_squad(side, parts) for side in self._entrants]

    def selection(self, seat: int) -> Select:
        best, quotas = _usual_eleven(self._entrants[seat], int(self.setup.options["overseas_cap"]))
        return Select(seat, "eleven", list(self.squads[seat]), list(best), ELEVEN, ELEVEN, ordered=True, quotas=quotas)

    def options(self, table: SharedTable) -> list[str]:
        camp = table.camps[table.seat]
        match table.phase:
            case "keeper":
                squad, named = self.squads[table.seat], self.setup.orders[table.seat].keeper
                keepers = [player for player in camp.eleven if squad[player].keeper or player == named]
                return keepers or sorted(camp.eleven, key=lambda player: -squad[player].rating("t20").bowl)
            case "call":
                return ["heads", "tails"]
            case "stadium":
                return list(self.parts.stadiums)
            case "toss":
                return list(team_sheets.TOSS_CHOICES)
            case "captain":
                return list(camp.eleven)
        return ["bt"] if camp.cards[camp.captain].keeper else ["bt", "bl"]

    def offer_eleven(self, play: Play, seat: int) -> None:
        """A squad of eleven has nothing to pick, and its batters can go in in any order."""
        play.table.phase, play.table.seat = "eleven", seat
        if len(self.squads[seat]) == ELEVEN:
            selection, named = self.selection(seat), self.setup.orders[seat].eleven
            self.apply(play, selection.nearest(named) if named else selection.default)

    def apply(self, play: Play, move: Move) -> None:
        table = play.table
        if isinstance(move, list):
            table.camps[table.seat].eleven = list(move)
            table.phase = "keeper"
        else:
            steps = {
                "keeper": self._lay_out,
                "call": self._toss_coin,
                "stadium": self._set_stadium,
                "toss": self._elect,
                "captain": self._name_captain,
                "boost": self._boost_captain,
            }
            steps[table.phase](play, move)
        if table.phase in ("keeper", "boost") and len(options := self.options(table)) == 1:
            self.apply(play, options[0])

    def take_over(self, play: Play, position: Position) -> None:
        """A captain who was not named is the first in the order, and his boost goes to his batting."""
        table, ratings = play.table, bool(self.setup.options["ratings"])
        for seat, (camp, side) in enumerate(zip(table.camps, play.state.record.sides, strict=True)):
            camp.eleven = list(position.elevens[seat])
            eleven = [self.squads[seat][player] for player in camp.eleven]
            camp.cards = deal_cards(eleven, side.keeper or "", self.parts, ratings)
            camp.captain, camp.captain_stat = side.captain if side.captain in camp.eleven else camp.eleven[0], "bt"
            if seat == self.setup.at_home:
                cheer(camp.cards)
        notes = [note for note in position.conditions if note.startswith("Stadium: ")]
        known = (
            key for key, one in self.parts.stadiums.items() if notes and notes[0].endswith(f"{stadium_effect(one)}.")
        )
        self._set_stadium(play, next(known, None) or self._draw_stadium(play.state.dice))
        team_sheets.announce_take_over(self.setup, play.log)
        take_over(play, position)

    def _lay_out(self, play: Play, keeper: str) -> None:
        table, seat = play.table, play.table.seat
        camp, side = table.camps[seat], play.state.record.sides[seat]
        eleven = [self.squads[seat][player] for player in camp.eleven]
        camp.cards = deal_cards(eleven, keeper, self.parts, bool(self.setup.options["ratings"]))
        side.players, side.keeper = {player.id: player.name for player in eleven}, keeper
        play.say("eleven", f"{side.name} lay out their eleven.", seat=seat)
        if seat == self.setup.at_home:
            for card in cheer(camp.cards):
                play.say("venue", f"The home crowd is behind {card.name}: +{LIFT} run rate, already on the card.")
        if seat == 0:
            self.offer_eleven(play, 1)
        elif self.setup.toss_winner is None:
            table.phase, table.seat = "call", 0
        else:
            table.seat = self.setup.toss_winner
            self._win_toss(play)

    def _toss_coin(self, play: Play, call: str) -> None:
        table = play.table
        play.say("call", f"{play.team(table.seat)} call {call}.")
        if play.roll_main_die("toss").coin != call:
            table.seat = 1 - table.seat
        self._win_toss(play)

    def _win_toss(self, play: Play) -> None:
        table = play.table
        table.phase, table.toss_winner = "stadium", table.seat
        play.say("toss", f"{play.team(table.seat)} win the toss.", winner=table.seat)
        if (stadium := str(self.setup.options["stadium"])) != "toss":
            self._set_stadium(play, self._draw_stadium(play.state.dice) if stadium == "random" else stadium)

    def _draw_stadium(self, dice: Dice) -> str:
        if ground := self.setup.ground:
            return dice.weighted({favours: stadium_chance(ground, favours) for favours in self.parts.stadiums})
        return dice.choice(list(self.parts.stadiums))

    def _set_stadium(self, play: Play, favours: str) -> None:
        table = play.table
        host = table.seat if self.setup.options["stadium"] == "toss" else 0
        table.phase, table.stadium = "toss", favours
        ground = self.setup.ground
        table.stadium_name = ground.name if ground else self.parts.stadium_name(play.team(host), favours)
        note = f"Stadium: {table.stadium_name}, {stadium_effect(self.parts.stadiums[favours])}."
        play.state.record.notes.append(note)
        play.say("stadium", note, stadium=favours)

    def _elect(self, play: Play, choice: str) -> None:
        table = play.table
        play.say("election", team_sheets.elect(play.state.record, table.seat, choice))
        table.phase, table.batting = "captain", table.seat if choice == "bat" else 1 - table.seat

    def _name_captain(self, play: Play, captain: str) -> None:
        table = play.table
        table.camps[table.seat].captain = play.state.record.sides[table.seat].captain = captain
        table.phase = "boost"

    def _boost_captain(self, play: Play, stat: str) -> None:
        table, camp = play.table, play.table.camps[play.table.seat]
        camp.captain_stat = stat
        boost = f"+{self.parts.limits.captain_boost} {stat}"
        play.say(
            "token", f"{camp.cards[camp.captain].name} captains {play.team(table.seat)}: {boost}.", token="captain"
        )
        if table.seat == table.toss_winner:
            table.phase, table.seat = "captain", 1 - table.seat
        else:
            begin_innings(play)
