"""What may be played now. Each rule gives either its moves or, as text, the reason that there are none."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from cricket_engine.games.cricket_the_card_game.rules.board import FIELDING, Board
from cricket_engine.games.cricket_the_card_game.rules.components import ANSWERS, COUNTERS, DeckCard
from cricket_engine.games.cricket_the_card_game.rules.over import MAIDEN

END, BOWL, CATCH, ACCEPT, CHALLENGE = "end", "bowl", "catch", "accept", "challenge"

Ruling = list[str] | str
_NO_TOKENS = "Tokens have no effect in a super over."
_MAIDEN = "Nothing can be scored or challenged in a maiden."
_DOUBLED = "Times Two has ended this over's string of cards."
_ONE_SPECIAL = "Concede, Maiden and Bowl Again cannot share a turn."
_ALONE = "The last batter has no partner."
_SPENT = "The bowler has had his go in this over."


def options(board: Board, hand: Iterable[str]) -> list[str]:
    """Every legal move of the side whose turn it is, ending with the one that does nothing."""
    moves: list[str] = []
    for ruling in table_rulings(board).values():
        if isinstance(ruling, list):
            moves += ruling
    answering, seen = board.table.phase == "counter", set()
    for card in filter(board.parts.answers.__contains__, hand) if answering else hand:
        if card not in seen:
            seen.add(card)
            if isinstance(ruling := card_ruling(board, card), list):
                moves += ruling
    moves.append(ACCEPT if answering else END)
    return moves


def could_act(board: Board, unseen: Iterable[str]) -> bool:
    """Whether the side might have a move, to someone who knows only which of its cards are not yet played."""
    for card in filter(board.parts.answers.__contains__, unseen) if board.table.phase == "counter" else unseen:
        if isinstance(card_ruling(board, card), list):
            return True
    return any(isinstance(ruling, list) for ruling in table_rulings(board).values())


def table_rulings(board: Board) -> dict[str, Ruling]:
    """The moves that need no card."""
    table = board.table
    if table.phase == "bat":
        return {CHALLENGE: _batting_challenge(board)}
    if table.phase != "bowl":
        return {}
    if not table.over.attempts:
        return {BOWL: _SPENT, CATCH: _SPENT}
    gap = board.gap
    return {BOWL: _short(gap, 0) or [BOWL], CATCH: _short(gap, FIELDING) or _with_a_fielder(board, CATCH)}


def card_ruling(board: Board, card_id: str) -> Ruling:
    card = board.parts.cards[card_id]
    if card.after_powerplay and board.powerplay:
        return "It cannot be played in the powerplay."
    return _answer(board, card) if board.table.phase == "counter" else _RULES[card.kind](board, card)


@lru_cache(maxsize=1024)
def _aimed(move: str, *targets: str) -> list[str]:
    """The same are on offer turn after turn. The list is shared, so it is never changed."""
    return [f"{move}:{target}" for target in targets]


@lru_cache(maxsize=256)
def _short(gap: int, boost: int) -> str:
    return f"The bowler would still be {gap - boost} short of the striker's batting." if gap > boost else ""


def _with_a_fielder(board: Board, move: str) -> Ruling:
    if fielders := board.free_fielders():
        return _aimed(move, *fielders)
    return "No more fielders can be used in the powerplay." if board.powerplay else "Every fielder has been used."


def _umpire(board: Board, card: DeckCard) -> Ruling:
    return (_short(board.gap, card.value) or [card.id]) if board.table.over.attempts else _SPENT


def _stumped(board: Board, card: DeckCard) -> Ruling:
    return _umpire(board, card) if board.is_free(board.keeper()) else "The keeper is not free to be used."


def _bowl_again(board: Board, card: DeckCard) -> Ruling:
    over = board.table.over
    if over.special not in ("", card.kind):
        return _ONE_SPECIAL
    if over.attempts or board.crease.striker in over.faced:
        return "It is for a new batter, once the bowler has had his go."
    return [card.id]


def _concede(board: Board, card: DeckCard) -> Ruling:
    if special := board.table.over.special:
        return "Only one Concede can be played in a turn." if special == card.kind else _ONE_SPECIAL
    return [card.id] if board.crease.non_striker else _ALONE


def _maiden(board: Board, card: DeckCard) -> Ruling:
    over, last = board.table.over, board.last_maiden_over
    if board.table.super_over:
        return "There are no maidens in a super over."
    if over.number > last:
        return f"It cannot be played after over {last}."
    if over.special:
        return "This over is already a maiden." if over.maiden else _ONE_SPECIAL
    return "Runs have already been scored in this over." if over.runs else [card.id]


def _challenges(board: Board, move: str) -> Ruling:
    over = board.table.over
    if over.special == MAIDEN:
        return _MAIDEN
    cards = over.open_cards()
    return _aimed(move, *cards) if cards else "It needs an unchallenged Tight Line or Restrict card on the table."


def _batting_challenge(board: Board) -> Ruling:
    over = board.table.over
    if over.challenged:
        return "Only one card can be challenged in a turn."
    return _DOUBLED if over.doubled else _challenges(board, CHALLENGE)


def _runs(board: Board, card: DeckCard) -> Ruling:
    over = board.table.over
    return _MAIDEN if over.special == MAIDEN else _DOUBLED if over.doubled else [card.id]


def _times_two(board: Board, card: DeckCard) -> Ruling:
    over = board.table.over
    return _runs(board, card) if over.shares or over.maiden else "Score with cards or a challenge first."


def _fired_up(board: Board, card: DeckCard) -> Ruling:
    if board.table.super_over:
        return _NO_TOKENS
    camp, abilities, batters = board.batters, board.parts.abilities, board.not_out()
    if camp.fired_up in batters:
        return "The Fired Up token is in use."
    free = [id_ for id_ in batters if not (ability := camp.cards[id_].ability) or abilities[ability].stat != "rr"]
    return _aimed(card.id, *free) or "An ability already boosts the run rate of every batter left."


def _hero(board: Board, card: DeckCard) -> Ruling:
    table, limits = board.table, board.parts.limits
    if table.super_over:
        return _NO_TOKENS
    if table.phase == "bowl":
        camp, skill, most = board.fielders, "bowling", limits.hero_most_bl
        in_use = bool(camp.hero)
        modest = [id_ for id_ in camp.bowled if camp.cards[id_].bl <= most]
    else:
        camp, skill, most, players = board.batters, "batting", limits.hero_most_bt, board.not_out()
        in_use = camp.hero in players
        modest = [id_ for id_ in ([table.appeal.batter] if table.appeal else players) if camp.cards[id_].bt <= most]
    if in_use:
        return "The Hero token is in use."
    if camp.captain in modest:
        modest.remove(camp.captain)
    return _aimed(card.id, *modest) or f"It is for a player with {skill} {most} or less who is not the captain."


def _answer(board: Board, card: DeckCard) -> Ruling:
    appeal = board.table.appeal
    assert appeal is not None
    if card.kind not in ANSWERS:
        return "It cannot save a wicket. Keep it for your turn."
    if card.kind == "drop-catch":
        return [card.id] if appeal.kind == "caught" else "Only a catch can be dropped."
    if card.kind in ("no-ball", "hero") and appeal.kind == "run out":
        return "It is no answer to a run out."
    return _hero(board, card) if card.kind == "hero" else [card.id]


_RULES: dict[str, Callable[[Board, DeckCard], Ruling]] = {
    **dict.fromkeys(COUNTERS, lambda board, card: "Keep it to answer a wicket."),
    "runs": _runs,
    "times-two": _times_two,
    "fired-up": _fired_up,
    "hero": _hero,
    "umpire": _umpire,
    "stumped": _stumped,
    "bowl-again": _bowl_again,
    "concede": _concede,
    "maiden": _maiden,
    "run-out-striker": lambda board, card: [card.id],
    "run-out-non-striker": lambda board, card: [card.id] if board.crease.non_striker else _ALONE,
    "tight-line": lambda board, card: [card.id],
    "restrict": lambda board, card: _with_a_fielder(board, card.id),
    "challenge-dice": lambda board, card: _challenges(board, card.id),
}
