"""A finished match, ball by ball. Columns are named as in the engine's Innings and ScoreEntry."""

from django.db import models

from league.models.leagues import Entry, League, Season
from league.models.matches import Match
from league.models.squads import LeaguePlayer


class WentIn(models.TextChoices):
    FIRST = "first", "Batting first"
    SECOND = "second", "Batting second"


class Innings(models.Model):
    """One side's turn to bat, and its total."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="innings", db_index=False)
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    runs = models.PositiveIntegerField()
    wickets = models.PositiveSmallIntegerField()
    balls = models.PositiveIntegerField()
    terms = models.JSONField(default=dict)  # its limits, target, declaration and the like
    # Whose records it counts in: nobody's for a friendly, a super over or a match that has been struck out.
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+", db_index=False)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "innings"
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_innings_per_number")]
        indexes = [models.Index(fields=["league", "-runs", "id"], name="highest_totals")]

    def __str__(self) -> str:
        return f"{self.runs}/{self.wickets}"


class Over(models.Model):
    """An over of an innings, and what came of it."""

    innings = models.ForeignKey(Innings, models.CASCADE, related_name="overs", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0
    bowler = models.CharField(max_length=200)
    runs = models.PositiveSmallIntegerField()
    wickets = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["innings", "number"], name="one_over_per_number")]

    def __str__(self) -> str:
        return f"Over {self.number + 1}"


class Delivery(models.Model):
    """A ball or, where `ball` is false, a play. People are given by their ids in the match."""

    over = models.ForeignKey(Over, models.CASCADE, related_name="deliveries", db_index=False)
    number = models.PositiveIntegerField()  # its place in the innings
    batter = models.CharField(max_length=200)
    non_striker = models.CharField(max_length=200, blank=True)
    bowler = models.CharField(max_length=200)
    runs = models.PositiveSmallIntegerField(default=0)
    boundary = models.PositiveSmallIntegerField(default=0)
    wides = models.PositiveSmallIntegerField(default=0)
    no_balls = models.PositiveSmallIntegerField(default=0)
    byes = models.PositiveSmallIntegerField(default=0)
    leg_byes = models.PositiveSmallIntegerField(default=0)
    ball = models.BooleanField(default=True)
    direction = models.SmallIntegerField(null=True)
    text = models.TextField(blank=True)
    rare = models.JSONField(null=True)  # wickets, replacements and whatever else most balls do not have

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["over", "number"], name="one_delivery_per_number")]

    def __str__(self) -> str:
        return self.text


class PlayerLine(models.Model):
    """A player's figures for one innings each way of a league match, so that statistics never scan balls."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="lines")
    season = models.ForeignKey(Season, models.CASCADE, related_name="lines")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    player = models.ForeignKey(LeaguePlayer, models.CASCADE, related_name="lines", db_index=False)
    # These four repeat what its fixture and match say. With no league it counts nowhere, as its match was struck out.
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="lines", db_index=False)
    opponent = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+", db_index=False)
    at_home = models.BooleanField(null=True)
    went_in = models.CharField(max_length=6, choices=WentIn, blank=True, default="")  # their side
    turn = models.PositiveSmallIntegerField(default=0)  # 1 for the second innings of a Test
    batted = models.BooleanField(default=False)
    out = models.BooleanField(default=False)
    runs = models.PositiveIntegerField(default=0)
    balls = models.PositiveIntegerField(default=0)
    fours = models.PositiveSmallIntegerField(default=0)
    sixes = models.PositiveSmallIntegerField(default=0)
    balls_bowled = models.PositiveIntegerField(default=0)
    conceded = models.PositiveIntegerField(default=0)
    wickets = models.PositiveSmallIntegerField(default=0)
    catches = models.PositiveSmallIntegerField(default=0)
    stumpings = models.PositiveSmallIntegerField(default=0)
    award = models.BooleanField(default=False)  # player of the match, on their first line

    class Meta:
        indexes = [
            models.Index(fields=["player", "match", "turn"], name="latest_lines"),
            models.Index(fields=["league", "-runs", "out", "id"], name="highest_scores"),
            models.Index(fields=["league", "-wickets", "conceded", "id"], name="best_bowling"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.match}"
