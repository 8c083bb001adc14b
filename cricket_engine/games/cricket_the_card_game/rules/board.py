"""The table read through the components: each player's numbers once stadium, tokens and abilities are counted."""

from cricket_engine.games.cricket_the_card_game.rules.components import OVERS, Components
from cricket_engine.games.cricket_the_card_game.rules.players import PlayerCard
from cricket_engine.games.cricket_the_card_game.rules.state import SharedTable
from cricket_engine.play.crease import Crease

FIELDING = 1


class Board:
    """Public facts only, so that rules, bots and pages can all use it."""

    __slots__ = ("batters", "crease", "fielders", "parts", "table")

    def __init__(self, parts: Components, table: SharedTable, crease: Crease) -> None:
        self.parts = parts
        self.table = table
        self.crease = crease
        self.batters = table.camps[table.batting]
        self.fielders = table.camps[1 - table.batting]

    @property
    def powerplay(self) -> bool:
        return self.table.over.number <= self.powerplay_overs and not self.table.super_over

    @property
    def powerplay_overs(self) -> int:
        """This and the last over for a maiden shrink with our short match."""
        return self.parts.limits.powerplay_overs * self.table.overs // OVERS

    @property
    def last_maiden_over(self) -> int:
        return self.parts.limits.last_maiden_over * self.table.overs // OVERS

    @property
    def gap(self) -> int:
        """How much more bl the bowler needs to dismiss the striker."""
        return self.bt(self.crease.striker) - self.bl(self.crease.bowler)

    def bt(self, player: str) -> int:
        camp = self.batters
        card = camp.cards[player]
        bt = card.bt + self.parts.boosts[self.table.stadium][card.bats]
        if card.ability:
            bt += self._ability(card, "bt")
        if player == camp.hero:
            bt += card.bt
        elif player == camp.captain and camp.captain_stat == "bt" and not self.table.super_over:
            bt += self.parts.limits.captain_boost
        return bt

    def bl(self, player: str) -> int:
        camp = self.fielders
        card = camp.cards[player]
        bl = card.bl + self.parts.boosts[self.table.stadium][card.bowls]
        if card.ability:
            bl += self._ability(card, "bl")
        if player == camp.hero:
            bl += 1
        elif player == camp.captain and camp.captain_stat == "bl" and not self.table.super_over:
            bl += self.parts.limits.captain_boost
        return bl

    def rr(self, player: str) -> int:
        camp = self.batters
        card = camp.cards[player]
        rr = 2 * card.rr if player == camp.fired_up else card.rr + self.parts.boosts[self.table.stadium]["run-rate"]
        if card.ability:
            rr += self._ability(card, "rr")
        return rr + card.bt if player == camp.hero else rr

    def economy(self, player: str) -> int:
        card = self.fielders.cards[player]
        return card.economy + self._ability(card, "economy") if card.ability else card.economy

    def rate_against_bowler(self, player: str) -> int:
        rate = self.rr(player) - self.economy(self.crease.bowler)
        return rate if rate > 0 else 0

    def rate_due(self, player: str) -> int:
        """What he would add if the over ended now with him on strike."""
        return self.table.over.rate_due(self.rate_against_bowler(player))

    def not_out(self) -> list[str]:
        crease = self.crease
        return [*filter(None, (crease.striker, crease.non_striker)), *crease.waiting]

    def keeper(self) -> str:
        for card in self.fielders.cards.values():
            if not card.bowls:
                return card.id
        raise AssertionError("every eleven has a keeper")

    def is_free(self, fielder: str) -> bool:
        return fielder not in self.fielders.marked and self.has_free_fielders()

    def has_free_fielders(self) -> bool:
        used = len(self.fielders.marked)
        return used < len(self.fielders.eleven) and (used < self.parts.limits.powerplay_fielders or not self.powerplay)

    def free_fielders(self) -> list[str]:
        if not self.has_free_fielders():
            return []
        marked = self.fielders.marked
        return [fielder for fielder in self.fielders.eleven if fielder not in marked]

    def batting_challenge_die(self) -> int:
        return self.fielders.cards[self.crease.bowler].bl

    def batter_name(self, player: str) -> str:
        return self.batters.cards[player].name

    def fielder_name(self, player: str) -> str:
        return self.fielders.cards[player].name

    def _ability(self, card: PlayerCard, stat: str) -> int:
        ability = self.parts.abilities[card.ability]
        applies = ability.stat == stat and ability.first_over <= self.table.over.number <= ability.last_over
        return ability.boost if applies else 0
