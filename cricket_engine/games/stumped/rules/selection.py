"""Before the first ball: the elevens, keepers, fielders, substitutes and the toss."""

from cricket_engine.charts.selection import ELEVEN
from cricket_engine.games.stumped.rules.match_rules import Rules
from cricket_engine.games.stumped.rules.state import StumpedState, tell
from cricket_engine.play import team_sheets
from cricket_engine.play.decisions import Choose, Decision, Quota, Select
from cricket_engine.play.events import Log

SUBSTITUTES = 5
SIDES = ("home", "away")


def ask_eleven(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision:
    squad = rules.squads[seat]
    picked = rules.charts[seat].best_eleven(rules.overseas_cap, rules.setup.orders[seat].must_play)
    default, keepers, quotas = [player.id for player in picked], rules.charts[seat].keepers, []
    if not set(default).isdisjoint(keepers):
        quotas.append(Quota("wicketkeepers", keepers, 1, ELEVEN))
    quotas += team_sheets.overseas_quotas(squad.values(), rules.overseas_cap, picked)
    return Select(seat, kind, list(squad), default, ELEVEN, ELEVEN, True, quotas)


def name_eleven(rules: Rules, state: StumpedState, seat: int, eleven: list[str], log: Log) -> None:
    side, ratings, captain = state.record.sides[seat], rules.ratings[seat], rules.setup.orders[seat].captain
    state.lineups[seat].eleven = list(eleven)
    squad = rules.squads[seat]
    names = {player: squad[player].name for player in eleven}
    # The captain has no powers here, so nobody is asked to name one.
    senior = max(eleven, key=lambda player: ratings[player].matches)
    tell(log, "eleven", team_sheets.hand_in(side, names, captain, senior), side=seat)


def ask_keeper(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision:
    eleven, squad, ratings = state.lineups[seat].eleven, rules.squads[seat], rules.ratings[seat]
    options = [player for player in eleven if squad[player].keeper] or list(eleven)
    return Choose(seat, kind, options, max(options, key=lambda player: (ratings[player].bowl, ratings[player].matches)))


def name_keeper(rules: Rules, state: StumpedState, seat: int, keeper: str, log: Log) -> None:
    lineup = state.lineups[seat]
    lineup.keeper = state.record.sides[seat].keeper = keeper
    lineup.fielders = [player for player in lineup.eleven if player != keeper]


def ask_fielders(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision:
    fielders = state.lineups[seat].fielders
    return Select(seat, kind, list(fielders), list(fielders), len(fielders), len(fielders), ordered=True)


def place_fielders(rules: Rules, state: StumpedState, seat: int, fielders: list[str], log: Log) -> None:
    state.lineups[seat].fielders = list(fielders)


def ask_substitutes(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision | None:
    """No overseas player may come on for a side that starts with all that it is allowed."""
    eleven, squad, ratings = state.lineups[seat].eleven, rules.squads[seat], rules.ratings[seat]
    room = sum(squad[player].overseas for player in eleven) < rules.overseas_cap
    bench = [id_ for id_, player in squad.items() if id_ not in eleven and (room or not player.overseas)]
    if len(bench) <= SUBSTITUTES:
        state.lineups[seat].substitutes = bench
        return None
    batters = sorted(bench, key=lambda player: -ratings[player].bat)
    bowlers = sorted(bench, key=lambda player: ratings[player].bowl)
    best = list(dict.fromkeys(player for pair in zip(batters, bowlers, strict=True) for player in pair))
    return Select(seat, kind, bench, best[:SUBSTITUTES], 0, SUBSTITUTES)


def name_substitutes(rules: Rules, state: StumpedState, seat: int, substitutes: list[str], log: Log) -> None:
    state.lineups[seat].substitutes = list(substitutes)


def ask_coin(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision:
    options = SIDES if rules.companion else (SIDES[team_sheets.toss_winner(rules.setup, state.dice)],)
    return Choose(seat, kind, options, options[0])


def toss_coin(rules: Rules, state: StumpedState, seat: int, winner: str, log: Log) -> None:
    state.steps[:0] = [("toss", SIDES.index(winner))]


def ask_toss(rules: Rules, state: StumpedState, kind: str, seat: int) -> Decision:
    """A Test pitch wears, and a poor one makes a chase harder; otherwise captains like to know their target."""
    poor_pitch = state.pitch is not None and state.pitch < 2
    return Choose(seat, kind, team_sheets.TOSS_CHOICES, "bat" if rules.overs is None or poor_pitch else "field")


def elect(rules: Rules, state: StumpedState, seat: int, choice: str, log: Log) -> None:
    tell(log, "toss", team_sheets.elect(state.record, seat, choice), side=seat)
