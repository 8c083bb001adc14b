"""What the `steady` bot reckons alike whether it bats or bowls."""

from collections.abc import Sequence

from cricket_engine.games.cricket_the_card_game.rules.board import Board
from cricket_engine.games.cricket_the_card_game.rules.components import DeckCard
from cricket_engine.games.cricket_the_card_game.rules.over import MAIDEN
from cricket_engine.games.cricket_the_card_game.rules.state import View


class Judgement:
    """One is made for every decision. Most steps have no card to play, so each looks first at the kinds `held`."""

    __slots__ = ("board", "daring", "held", "maiden", "needed", "options", "over", "overs_after", "view")

    def __init__(self, board: Board, view: View, options: Sequence[str], daring: float) -> None:
        self.board = board
        self.view = view
        self.options = options
        self.daring = daring
        self.over = over = view.table.over
        self.maiden = over.special == MAIDEN
        self.overs_after = view.table.overs - over.number
        self.needed = view.target - view.tally.runs if view.target and view.tally else None
        kinds = board.parts.kinds
        self.held = {kinds[card] for card in view.hand}

    @property
    def wickets_left(self) -> int:
        crease = self.board.crease
        not_out = (1 if crease.striker else 0) + (1 if crease.non_striker else 0) + len(crease.waiting)
        return not_out if self.view.table.super_over else not_out - 1

    def holding(self, *kinds: str) -> list[DeckCard]:
        found, parts = [], self.board.parts
        for card in self.view.hand:
            if parts.kinds[card] in kinds:
                found.append(parts.cards[card])
        return found

    def playable(self, *kinds: str) -> list[DeckCard]:
        found, parts = [], self.board.parts
        for card in self.view.hand:
            if parts.kinds[card] in kinds and card in self.options:
                found.append(parts.cards[card])
        return found

    def aimed(self, move: str, target: str) -> str | None:
        """The move with this target, if it is on offer."""
        aimed = f"{move}:{target}"
        return aimed if aimed in self.options else None

    def challenges(self, move: str) -> list[str]:
        """The cards on the table against which a move is on offer."""
        return [card for card in self.over.open_cards() if self.aimed(move, card)]

    def wicket_worth(self, batter: str) -> float:
        """In runs: his rate over the next man's, and the chance that the side runs out of batters."""
        board, left = self.board, self.wickets_left
        if left == 1:
            return 6 * self.overs_after + 15
        waiting = board.crease.waiting
        better_by = board.rr(batter) - board.rr(waiting[0]) if waiting else 0
        return max(1, better_by + 1) * min(self.overs_after, 8) / 2 + 4 * self.overs_after / left
