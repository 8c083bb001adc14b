"""The question that each phase asks."""

from collections.abc import Iterable

from cricket_engine.charts.selection import ELEVEN
from cricket_engine.games.runs_on_the_board.rules.attack import available_bowlers, next_in_the_attack
from cricket_engine.games.runs_on_the_board.rules.board import FIELDERS, KEEPER_SPOTS, SPOT_IDS
from cricket_engine.games.runs_on_the_board.rules.card_worth import ORDINARY, RUNS_A_WICKET, odds_against
from cricket_engine.games.runs_on_the_board.rules.state import Cards, Rules, TableState
from cricket_engine.play.decisions import Choose, Decision, Quota, Select

_ONE_KEEPER = Quota("keepers", KEEPER_SPOTS, 1, 1)


def open_decision(rules: Rules, state: TableState) -> Decision:
    phase, batting = state.phase, state.batting_side
    if phase == "stroke":
        hand = _kinds(state.batting.hand)
        return Choose(batting, phase, hand, _plain_stroke(rules, state, hand) if rules.on_show else hand[0])
    fielding = 1 - batting
    if phase == "delivery":
        hand = _kinds(state.bowling.hand)
        return Choose(fielding, phase, hand, hand[0])
    if phase == "bowler":
        bowlers = available_bowlers(rules, state)
        return Choose(fielding, phase, list(bowlers), next_in_the_attack(rules, state, bowlers))
    if phase == "bowling-discard":
        return _discard(fielding, state.bowling, min(state.bowling.hand, key=rules.components.face_value.__getitem__))
    if phase == "batting-discard":
        return _discard(batting, state.batting, min(_worth_of(rules, state, state.batting.hand))[1])
    if phase == "toss":
        return Choose(state.toss_winner, phase, ("bat", "field"), "bat")
    if phase == "eleven":
        return _eleven(rules, len(state.elevens))
    quotas = [_ONE_KEEPER]
    if phase == "move-fielder":
        quotas.append(Quota("players who stay where they are", state.field, FIELDERS, FIELDERS + 1))
    return Select(fielding, phase, SPOT_IDS, list(state.field), FIELDERS + 1, FIELDERS + 1, False, quotas)


def _kinds(cards: tuple[str, ...]) -> list[str]:
    kinds = []
    for card in cards:
        if card not in kinds:
            kinds.append(card)
    return kinds


def _plain_stroke(rules: Rules, state: TableState, hand: list[str]) -> str:
    """The best in the right colour or, with none, the smallest."""
    answers = rules.components.answers[state.delivery]
    if matching := [card for card in hand if card in answers]:
        return max(_worth_of(rules, state, matching))[1]
    return min(hand, key=rules.components.face_value.__getitem__)


def _worth_of(rules: Rules, state: TableState, strokes: Iterable[str]) -> list[tuple[float, str]]:
    """Against this field, and the delivery on the table or else an ordinary one of each stroke's colour."""
    bowler = rules.squads[1 - state.batting_side].players[state.crease.bowler].kind
    odds, worth = odds_against(rules.components, state.field, bowler)[state.delivery or ORDINARY], []
    for card in strokes:
        runs, wickets = odds(card)
        worth.append((runs - RUNS_A_WICKET * wickets, card))
    return worth


def _discard(seat: int, cards: Cards, worst: str) -> Select:
    main, default = _kinds(cards.hand), [worst]
    if len(cards.bonus) == 1:
        return Select(seat, "discard", main, default, 1, 1)
    bonus = _kinds(cards.bonus)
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
