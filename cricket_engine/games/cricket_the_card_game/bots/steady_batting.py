"""How `steady` bats: save run cards for Times Two, but never be left holding them."""

from cricket_engine.games.cricket_the_card_game.bots.judgement import Judgement
from cricket_engine.games.cricket_the_card_game.rules.components import DeckCard
from cricket_engine.games.cricket_the_card_game.rules.legal import ACCEPT, CHALLENGE, END

_NARROWEST_FIRST = ("drop-catch", "no-ball", "cancel-call")


class Batting(Judgement):
    __slots__ = ()

    def answer(self) -> str:
        board, appeal = self.board, self.view.table.appeal
        assert appeal is not None
        if "hero" in self.held and board.bt(appeal.batter) + board.batters.cards[appeal.batter].bt > appeal.bl:
            for card in self.holding("hero"):
                if move := self.aimed(card.id, appeal.batter):
                    return move
        for kind in _NARROWEST_FIRST:
            if kind in self.held and (cards := self.playable(kind)):
                return cards[0].id
        return ACCEPT

    def turn(self) -> str:
        if self.maiden:
            return END
        return self._token() or (self._challenge() if self.over.minus else None) or self._score() or END

    def _token(self) -> str | None:
        board, striker = self.board, self.board.crease.striker
        if "fired-up" not in self.held and "hero" not in self.held:
            return None
        for card in self.holding("fired-up", "hero"):
            if move := self.aimed(card.id, striker):
                printed = board.batters.cards[striker]
                gain = printed.bt if card.kind == "hero" else 2 * printed.rr - board.rr(striker)
                if gain >= 3 or (gain > 0 and (self.overs_after < 8 or self.wickets_left <= 4)):
                    return move
        return None

    def _challenge(self) -> str | None:
        if not (targets := self.challenges(CHALLENGE)):
            return None
        board, needed = self.board, self.needed
        in_hand = self._card_runs(self.playable("runs")) if needed is not None else 0
        if needed is not None and self._most_this_over(in_hand, board.rate_due(board.crease.striker)) >= needed:
            return None
        best = max((board.parts.cards[target] for target in targets), key=lambda card: card.value)
        swing = best.value * (2 if best.kind == "tight-line" or self._closing() else 1)
        risk = board.parts.risk(board.batting_challenge_die())
        last_hope = needed is not None and self.overs_after == 0
        if last_hope or self.daring * (1 - risk) * swing > risk * self.wicket_worth(board.crease.striker):
            return f"{CHALLENGE}:{best.id}"
        return None

    def _closing(self) -> bool:
        return self.overs_after == 0 or self.wickets_left <= 2

    def _card_runs(self, cards: list[DeckCard]) -> int:
        """What they would all add now, before any doubling."""
        runs = -self.over.restrict_left
        for card in cards:
            runs += card.value
        return runs if runs > 0 else 0

    def _most_this_over(self, card_runs: int, rate_due: int) -> int:
        over = self.over
        if "times-two" in self.held and not over.doubled:
            card_runs += card_runs + over.doubles
        return min(over.room, card_runs + rate_due)

    def _score(self) -> str | None:
        over, board, needed = self.over, self.board, self.needed
        if over.doubled:
            return None
        cards, can_double = self.playable("runs"), "times-two" in self.held
        if not (cards or can_double):
            return None
        due, in_hand, restricted = board.rate_due(board.crease.striker), self._card_runs(cards), over.restrict_left
        room = over.room - due
        must = self._closing() or (needed is not None and self._most_this_over(in_hand, due) >= needed)
        if can_double:
            wanted = (room - over.doubles) // 2  # more card runs that can still be doubled in full
            hurry = self.overs_after <= len(self.holding("times-two")) + 1 or self.wickets_left <= 4
            if must or (not restricted and (hurry or in_hand >= wanted)):
                fitting = self._largest(cards, wanted + restricted + (must and wanted > 0) * 5)
                return fitting or next((card.id for card in self.playable("times-two")), None)
            return None
        if must:
            return self._largest(cards, room + restricted + 5) if in_hand and room else None
        return None if restricted else self._largest(cards, min(room, in_hand - self._reserve()))

    def _reserve(self) -> int:
        """Card runs to keep back for a Times Two that is still in the deck."""
        parts, played = self.board.parts, self.board.batters.discards
        to_come = parts.decks["batting"].count("times-two") > played.count("times-two")
        return parts.limits.most_runs_in_an_over // 2 - 2 if to_come and self.wickets_left > 4 else 0

    def _largest(self, cards: list[DeckCard], most: int) -> str | None:
        best, largest = None, -1
        for card in cards:
            if largest < card.value <= most:
                best, largest = card.id, card.value
        return best
