"""A one-die game, for testing what stands on the game protocol without depending on any real game's rules."""

from msgspec import Struct

from cricket_engine.charts.pack import Pack, Pairing
from cricket_engine.charts.selection import ELEVEN, with_reserves
from cricket_engine.play import registry
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Choose, Prompt
from cricket_engine.play.events import Event
from cricket_engine.play.game import Game, State
from cricket_engine.play.limited_overs import next_innings
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import GameInfo, Option, Preset
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.scoring.record import Toss
from cricket_engine.scoring.result import decide
from tests.support.teams import HARBOUR, UPLANDS, make_team

PAIRINGS = Pairing(("Harbour", "Uplands"), 6), Pairing(("Harbour", "Marsh"), 3), Pairing(("Marsh", "Uplands"), 1)
PACK = Pack("toys", "Toys", (HARBOUR, UPLANDS, make_team("Marsh")), "2", pairings=PAIRINGS)


class ToyState(State):
    dice: Dice


class Always:
    def __init__(self, move):
        self.move = lambda view, decision, dice: move if move in decision.options else decision.default


class ToyGame(Game):
    info = GameInfo(
        "toy",
        "Toy",
        "One die a ball.",
        "We made it up.",
        ("t20",),
        (Preset("plain", "Plain", ""), Preset("solo", "Solo", "", opponent="blocker")),
        (Option("super_overs", "Super overs", "", True),),
        any_overs=True,
    )
    state_type = ToyState
    bots = {"steady": lambda game, seat: Always("hit"), "blocker": lambda game, seat: Always("block")}
    ready_teams = (make_team("Boxed"),)

    @classmethod
    def own_components(cls):
        return "{}"

    def start(self, seed, log):
        state = ToyState(self.new_record(), Crease(), Dice.named(seed))
        state.record.toss = Toss(state.dice.below(2), "bat")
        for side, team, orders in zip(state.record.sides, self.setup.teams, self.setup.orders, strict=True):
            names = {player.id: player.name for player in with_reserves(team, ELEVEN)}
            side.players = {player: names[player] for player in orders.eleven or list(names)[:ELEVEN]}
        self._next_innings(state)
        return state

    def decision(self, state):
        crease, batting = state.crease, state.record.innings[-1].side
        if crease.bowler:
            return Choose(batting, "stroke", ("hit", "block"), "block")
        attack = list(state.record.sides[1 - batting].players)[6:]
        rested = [player for player in attack if player != crease.last_bowler]
        return Choose(1 - batting, "bowler", rested, rested[crease.over % len(rested)])

    def apply(self, state, decision, move, log):
        crease, innings = state.crease, state.record.innings[-1]
        if decision.kind == "bowler":
            crease.bowler = move
            return
        while crease.needs_batter:
            crease.send_in(crease.waiting[0])
        entry = ScoreEntry(crease.over, crease.striker, crease.non_striker, crease.bowler)
        if (roll := state.dice.roll() if move == "hit" else 0) == 5:
            entry.wickets = (Wicket(crease.striker, "bowled"),)
        else:
            entry.runs, entry.boundary = roll, roll if roll > 3 else 0
        innings.add(entry)
        crease.follow(entry)
        if log is not None:
            log.append(Event(None, "wicket" if entry.wickets else "ball", f"[The die] shows {roll}."))
            log.append(Event(decision.seat, "secret", "A secret."))
        if innings.closed:
            self._next_innings(state)

    def _next_innings(self, state):
        record = state.record
        if innings := next_innings(record, self.setup.options["super_overs"]):
            record.innings.append(innings)
            state.crease = Crease(list(record.sides[innings.side].players))
        else:
            record.result = decide(record)

    def view(self, state, seat):
        return Struct()

    def prompt(self, state, decision):
        if decision.kind == "bowler":
            return Prompt("Who bowls?", state.record.sides[decision.seat].players)
        return Prompt("Hit or block?", {"hit": "Hit", "block": "Block"})

    def redeal(self, state, seat, dice):
        state.dice = Dice.named(dice.below(1000))


def register(monkeypatch):
    games = registry.all_games() | {"toy": ToyGame}
    monkeypatch.setattr(registry, "all_games", lambda: games)
