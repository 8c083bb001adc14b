"""A league's own players, who holds them, and what was paid. Nothing outside the league can change these."""

import msgspec
from django.db import models
from django.urls import reverse

from cricket_engine.charts import teams as engine
from cricket_engine.competition.careers.injuries import REST_OF_THE_SEASON
from league.models.charts import Player, Team
from league.models.leagues import Entry, Fixture, League, Season


def read_card(text: str) -> engine.Player:
    return msgspec.json.decode(text, type=engine.Player)


class LeaguePlayer(models.Model):
    """A cricketer in one league, through all its seasons."""

    league = models.ForeignKey(League, models.CASCADE, related_name="players", db_index=False)
    number = models.PositiveIntegerField()  # the id in this league's market and addresses, on whichever site it is
    key = models.CharField(max_length=200)  # the id on scorecards
    name = models.CharField(max_length=120)
    source = models.ForeignKey(Player, models.PROTECT, null=True, related_name="in_leagues")
    card = models.TextField()  # the engine's Player, as JSON, as they are now
    # These three are as the commissioner last accepted them from the charts.
    chart_card = models.TextField(blank=True)  # only in a living league, where `card` moves away from it
    listed_by = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    place = models.PositiveSmallIntegerField(default=0)  # on that team's chart
    came_with_revision = models.BooleanField(default=False)  # and so leaves if the charts drop them again

    # The rest is for a living league, in which a player with no source is invented.
    born = models.PositiveSmallIntegerField(null=True)
    room = models.FloatField(null=True)  # secret: the points that they can still gain
    scouted = models.FloatField(null=True)  # the low end of the scouts' range for that
    last_year = models.PositiveSmallIntegerField(null=True)  # once they have retired or faded away
    famous = models.BooleanField(default=False)  # in the hall of fame

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_league_player_per_number")]
        indexes = [
            models.Index(
                fields=["league", "-last_year", "number"], condition=models.Q(famous=True), name="hall_of_fame"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league-player", args=[self.league_id, self.number])


class PlayerSeason(models.Model):
    """A league's player as they were in one season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="players", db_index=False)
    player = models.ForeignKey(LeaguePlayer, models.CASCADE, related_name="seasons")
    card = models.TextField()  # the engine's Player, as JSON
    order = models.PositiveIntegerField(default=0)  # within a squad
    in_pool = models.BooleanField(default=True)  # any team may sign them, once they have no contract

    class Meta:
        ordering = ["order"]
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_card_per_season")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class _Named(msgspec.Struct):
    name: str


def names_on(cards: models.QuerySet[PlayerSeason]) -> dict[int, str]:
    """By league player. A chart can rename someone, and an earlier season keeps the name that they had."""
    rows = cards.order_by().values_list("player", "card")
    return {player: msgspec.json.decode(card, type=_Named).name for player, card in rows}


class Injury(models.Model):
    """It goes with its fixture's result, and nobody starts a season with one."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="injuries")
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="injuries")
    player = models.ForeignKey(LeaguePlayer, models.CASCADE, related_name="injuries")
    what = models.CharField(max_length=40)
    until_round = models.PositiveIntegerField()  # the last that they miss

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "injuries"

    def __str__(self) -> str:
        ends = "for the season" if self.until_round >= REST_OF_THE_SEASON else f"until round {self.until_round + 1}"
        return f"Out {ends} with {self.what}"


class Contract(models.Model):
    """A player's place in a team's squad for a season, and its price in lakh where there is money."""

    class How(models.TextChoices):
        CHART = "chart", "From the chart"
        KEPT = "kept", "Kept"
        RETAINED = "retained", "Retained"
        BOUGHT = "bought", "Bought"
        ALLOTTED = "allotted", "Allotted"
        MATCHED = "matched", "Right to Match"
        DRAFTED = "drafted", "Drafted"
        TRADED = "traded", "Traded"
        SIGNED = "signed", "Free agent"

    season = models.ForeignKey(Season, models.CASCADE, related_name="contracts")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="contracts")
    player = models.ForeignKey(LeaguePlayer, models.CASCADE, related_name="contracts")
    how = models.CharField(max_length=10, choices=How)
    price = models.PositiveIntegerField(null=True)
    paid_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")  # a fee stays where it was paid
    current = models.BooleanField(default=True)  # until the player is traded or released

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "player"], condition=models.Q(current=True), name="one_contract_per_player"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} of {self.entry}"


class LedgerLine(models.Model):
    """One movement of a team's money, in lakh. Its purse is the sum of its lines for the season."""

    class Kind(models.TextChoices):
        PURSE = "purse", "Purse"
        RETAINED = "retained", "Retained"
        BOUGHT = "bought", "Bought"
        ALLOTTED = "allotted", "Allotted"
        SIGNED = "signed", "Signed"
        REFUND = "refund", "Refund for"
        SALARY = "salary", "Salary of"
        MATCHED = "matched", "Matched the bid for"
        TRADED_IN = "traded_in", "Took on the salary of"
        TRADED_OUT = "traded_out", "Passed on the salary of"
        RELEASED = "released", "Released"
        CASH = "cash", "Cash in a trade"

    season = models.ForeignKey(Season, models.CASCADE, related_name="ledger")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()  # below 0 for a payment
    player = models.ForeignKey(LeaguePlayer, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.in_words({})

    def in_words(self, names: dict[int, str]) -> str:
        """`names` are those of its season."""
        return f"{self.get_kind_display()} {names.get(self.player_id or 0) or self.player or ''}".strip()
