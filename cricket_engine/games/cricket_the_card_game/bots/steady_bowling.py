"""How `steady` bowls: take each wicket with the least that will do, and keep Restrict for the big overs."""

from math import inf
from operator import attrgetter

from cricket_engine.games.cricket_the_card_game.bots.judgement import Judgement
from cricket_engine.games.cricket_the_card_game.rules.board import FIELDING
from cricket_engine.games.cricket_the_card_game.rules.components import DeckCard
from cricket_engine.games.cricket_the_card_game.rules.legal import BOWL, CATCH, END

_MAIDEN_WORTH = 9  # a run rate that is worth a Maiden at once
_CLOSE_CHASE = 20
_LEAST_FIRST = attrgetter("value", "kind")


class Bowling(Judgement):
    __slots__ = ()

    def bowler(self) -> str:
        board = self.board
        bt, reach = board.bt(board.crease.striker), self._reach()
        # With no wicket on offer the part-timers bowl, until the end needs a bowler whom it is risky to challenge.
        class_counts = self.overs_after <= 2 or self._closing()
        best, can_dismiss, most = "", False, -inf
        for player in self.options:
            bl = board.bl(player)
            if bl + reach >= bt:
                # A fielder or umpire card is cheaper than an over of a better bowler.
                merit = board.economy(player) / 2 - bl - (1.5 if bt - bl > FIELDING else 0)
                if merit > most or not can_dismiss:
                    best, can_dismiss, most = player, True, merit
            elif not can_dismiss:
                printed = board.fielders.cards[player].bl
                merit = 2 * board.economy(player) + (printed if class_counts else -bl / 2 - abs(printed - 2))
                if merit > most:
                    best, most = player, merit
        return best

    def turn(self) -> str:
        held = self.held
        return (
            ("maiden" in held and self._maiden())
            or (self.over.attempts > 0 and self._attempt())
            or ("hero" in held and self._hero())
            or (("bowl-again" in held or "concede" in held) and self._second_go())
            or (("run-out-striker" in held or "run-out-non-striker" in held) and self._run_out())
            or (not self.maiden and (("challenge-dice" in held and self._dare()) or self._save_runs()))
            or END
        )

    def _reach(self) -> int:
        """The most bl that can be added to one attempt."""
        board = self.board
        reach = FIELDING if board.has_free_fielders() else 0
        for card in self.holding("umpire", "stumped"):
            if card.value > reach and (
                card.kind == "umpire" or (not board.powerplay and board.is_free(board.keeper()))
            ):
                reach = card.value
        return reach

    def _can_dismiss(self, batter: str) -> bool:
        board = self.board
        return board.bt(batter) <= board.bl(board.crease.bowler) + self._reach()

    def _with_fielder(self, move: str) -> str | None:
        """The keeper is kept for Stumped, and the bowler has enough to do."""
        board = self.board
        fielders = board.free_fielders()
        for player in fielders:
            if player != board.crease.bowler and player in board.fielders.bowled:
                return self.aimed(move, player)
        return self.aimed(move, fielders[0]) if fielders else None

    def _maiden(self) -> str | None:
        if not (maidens := self.playable("maiden")):
            return None
        board = self.board
        last_chance = board.last_maiden_over - self.over.number < len(maidens) + 1
        urgent = self.wickets_left <= 3 or board.rr(board.crease.striker) >= _MAIDEN_WORTH
        return maidens[0].id if last_chance or urgent else None

    def _attempt(self) -> str | None:
        if BOWL in self.options:
            return BOWL
        # An umpire's decision cannot be dropped, and it leaves the fielders for Restrict.
        cards = self.playable("stumped", "umpire")
        cards.sort(key=_LEAST_FIRST)
        if cards and cards[0].value <= FIELDING:
            return cards[0].id
        return self._with_fielder(CATCH) or (cards[0].id if cards else None)

    def _hero(self) -> str | None:
        board = self.board
        for card in self.holding("hero"):
            move = self.aimed(card.id, board.crease.bowler)
            if move and self.over.attempts and board.gap == self._reach() + 1:
                return move
            fresh = [one for one, overs in board.fielders.bowled.items() if overs <= 1 and self.aimed(card.id, one)]
            if fresh:
                return f"{card.id}:{max(fresh, key=board.bl)}"
        return None

    def _second_go(self) -> str | None:
        board, crease = self.board, self.board.crease
        for card in self.playable("bowl-again", "concede"):
            if card.kind == "bowl-again":
                if self._can_dismiss(crease.striker):
                    return card.id
            elif card.value < (self.needed or card.value + 1):
                saved = board.rr(crease.striker) - board.rr(crease.non_striker) - card.value
                if saved >= 4 or self._can_dismiss(crease.non_striker):
                    return card.id
        return None

    def _run_out(self) -> str | None:
        for card in self.playable("run-out-striker", "run-out-non-striker"):
            if card.value < (self.needed or card.value + 1):
                return card.id
        return None

    def _dare(self) -> str | None:
        """Lay the minus card that makes the best challenge, and then challenge with it."""
        board, parts, dice = self.board, self.board.parts, self.holding("challenge-dice")[0].id
        laid = self.challenges(dice)
        held = [card.id for card in self.holding("tight-line", "restrict") if self._lay(card.id)]
        if not (laid or held):
            return None
        worth, needed = self.daring * self.wicket_worth(board.crease.striker), self.needed

        def gain(card: str) -> float:
            value = parts.cards[card].value
            risk = parts.risk(parts.die_for_card[value])
            return -1 if needed and value >= needed else risk * worth - (1 - risk) * value

        best = max([*laid, *held], key=gain)
        if gain(best) <= 0:
            return None
        return f"{dice}:{best}" if best in laid else self._lay(best)

    def _lay(self, card: str) -> str | None:
        return card if card in self.options else self._with_fielder(card)

    def _closing(self) -> bool:
        needed = self.needed
        return self.overs_after == 0 or self.wickets_left == 1 or (needed is not None and needed <= _CLOSE_CHASE)

    def _stands_a_challenge(self, card: DeckCard) -> bool:
        """Behind a weak bowler, a minus card is a gift. The batters can challenge only one, though."""
        board = self.board
        for minus in self.over.minus:
            if not minus.challenged and minus.value >= card.value:
                return True
        risk = board.parts.risk(board.batting_challenge_die())
        return risk * (self.wicket_worth(board.crease.striker) + card.value) >= (1 - risk) * card.value

    def _save_runs(self) -> str | None:
        board, closing = self.board, self._closing()
        if closing or (self.overs_after <= 2 and not self.over.restrict):
            for card in self.holding("restrict"):
                if self._stands_a_challenge(card) and (move := self._lay(card.id)):
                    return move
        if "tight-line" not in self.held:
            return None
        due = board.rate_due(board.crease.striker)
        for card in reversed(self.playable("tight-line")):
            if due >= (1 if closing else card.value) and self._stands_a_challenge(card):
                return card.id
        return None
