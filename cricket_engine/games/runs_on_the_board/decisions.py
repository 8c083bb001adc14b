"""The question that each phase asks."""

from cricket_engine.charts.selection import ELEVEN
from cricket_engine.games.runs_on_the_board.attack import available_bowlers, next_in_the_attack
from cricket_engine.games.runs_on_the_board.board import FIELDERS, KEEPER_SPOTS, SPOT_IDS
from cricket_engine.games.runs_on_the_board.state import Cards, Rules, TableState
from cricket_engine.play.decisions import Choose, Decision, Quota, Select

_ONE_KEEPER = Quota("keepers", KEEPER_SPOTS, 1, 1)


def open_decision(rules: Rules, state: TableState) -> Decision:
    phase, batting, fielding = state.phase, state.batting_side, 1 - state.batting_side
    if phase == "stroke":
        hand, colour = state.batting.hand, rules.components.colour
        wanted = colour[state.delivery]
        default = next((card for card in hand if colour[card] == wanted), hand[0])
        return Choose(batting, phase, list(dict.fromkeys(hand)), default)
    if phase == "delivery":
        return Choose(fielding, phase, list(dict.fromkeys(state.bowling.hand)), state.bowling.hand[0])
    if phase == "bowler":
        bowlers = available_bowlers(rules, state)
        return Choose(fielding, phase, bowlers, next_in_the_attack(rules, state, bowlers))
    if phase == "bowling-discard":
        return _discard(rules, fielding, state.bowling)
    if phase == "batting-discard":
        return _discard(rules, batting, state.batting)
    if phase == "toss":
        return Choose(state.toss_winner, phase, ("bat", "field"), "bat")
    if phase == "eleven":
        return _eleven(rules, len(state.elevens))
    quotas = [_ONE_KEEPER]
    if phase == "move-fielder":
        quotas.append(Quota("players who stay where they are", state.field, FIELDERS, FIELDERS + 1))
    return Select(fielding, phase, SPOT_IDS, list(state.field), FIELDERS + 1, FIELDERS + 1, quotas=quotas)


def _discard(rules: Rules, seat: int, cards: Cards) -> Select:
    main = list(dict.fromkeys(cards.hand))
    default = [min(main, key=rules.components.face_value.__getitem__)]
    if len(cards.bonus) == 1:
        return Select(seat, "discard", main, default, 1, 1)
    bonus = list(dict.fromkeys(cards.bonus))
    return Select(
        seat, "discard", main + bonus, [*default, bonus[-1]], 2, 2, quotas=[Quota("bonus cards", bonus, 1, 1)]
    )


def _eleven(rules: Rules, seat: int) -> Select:
    """The sixteen hold just as many of each kind as an eleven may, so only the keeper needs a quota."""
    squad = rules.squads[seat]
    quotas = [Quota("wicket-keepers", [squad.keeper], 1, 1)]
    overseas = [player.id for player in squad.players.values() if player.overseas]
    if squad.most_overseas < min(len(overseas), ELEVEN):
        quotas.append(Quota("overseas players", overseas, 0, squad.most_overseas))
    return Select(seat, "eleven", list(squad.players), squad.first_eleven, ELEVEN, ELEVEN, ordered=True, quotas=quotas)
