"""Who may bowl the next over, and who is the natural choice."""

from itertools import filterfalse
from math import inf

from cricket_engine.games.runs_on_the_board.rules.state import Rules, TableState
from cricket_engine.play.bowling import fifth_of, legal_bowlers
from cricket_engine.play.limited_overs import last_super_over_bowler
from cricket_engine.scoring.overs import BALLS_PER_OVER

OVERS_UNTIL_ALL_HAVE_BOWLED = 3
_RUNS_A_WICKET, _MERIT_OF_A_RUN = 6, 0.2


def overs_bowled(rules: Rules, state: TableState) -> dict[str, int]:
    """By everyone in the field but the keeper, who never bowls."""
    side = 1 - state.batting_side
    bowled = dict.fromkeys(state.elevens[side], 0)
    bowled.pop(rules.squads[side].keeper, None)
    for player, figures in state.record.innings[-1].tally.bowlers.items():
        if player in bowled:
            bowled[player] = figures.balls // BALLS_PER_OVER
    return bowled


def resting_bowler(state: TableState) -> str:
    if state.record.innings[-1].super_over:
        return last_super_over_bowler(state.record, 1 - state.batting_side) or ""
    return state.crease.last_bowler


def unused_specialists(rules: Rules, state: TableState) -> tuple[str, ...]:
    side, figures = 1 - state.batting_side, state.record.innings[-1].tally.bowlers
    specialists = filter(rules.squads[side].specialists.__contains__, state.elevens[side])
    return tuple(filterfalse(figures.__contains__, specialists))


def available_bowlers(rules: Rules, state: TableState) -> dict[str, int]:
    """Each with their overs so far."""
    bowled, resting = overs_bowled(rules, state), resting_bowler(state)
    if rules.advanced and not rules.quota:
        bowled.pop(resting, None)
    else:
        overs = (state.record.innings[-1].ball_limit or 0) // BALLS_PER_OVER
        legal = legal_bowlers(bowled, overs - state.crease.over, [resting], *fifth_of(overs))
        bowled = {player: bowled[player] for player in legal}
    if rules.advanced and state.crease.over >= OVERS_UNTIL_ALL_HAVE_BOWLED and unused_specialists(rules, state):
        return {player: overs for player, overs in bowled.items() if overs < OVERS_UNTIL_ALL_HAVE_BOWLED}
    return bowled


def next_in_the_attack(rules: Rules, state: TableState, bowlers: dict[str, int]) -> str:
    """The best of those available, with the work shared out, and a little more for whoever is having a good day."""
    squad, tally = rules.squads[1 - state.batting_side], state.record.innings[-1].tally
    fair_share = max(1.0, (state.record.overs or 0) / 5)
    best, most = "", -inf
    for id_, overs in bowlers.items():
        merit = squad.merits[id_]
        if rules.lent_stars:
            merit -= rules.stars_lent(state.batting_side, state.crease.over, squad.players[id_].kind)
        if overs:
            figures = tally.bowlers[id_]
            saved = figures.balls * tally.runs / tally.balls - figures.runs + _RUNS_A_WICKET * figures.wickets
            merit = merit + _MERIT_OF_A_RUN * saved / fair_share - 2 * overs / fair_share
        if merit > most:
            best, most = id_, merit
    return best
