from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models.accounts import User
from league.models.charts import ComponentSet
from league.models.leagues import Fixture, Season
from league.models.liveries import livery_field
from league.models.rules import Rules


class Match(Rules):
    """A friendly, or a fixture being played. It freezes the squads, rules and components that it began with."""

    class Status(models.TextChoices):
        WAITING = "waiting"  # for an opponent
        LIVE = "live"
        FINISHED = "finished"

    DOCUMENTS = ("setup", "record", "scorecard")  # large: lists defer them

    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="matches")
    fixture = models.OneToOneField(Fixture, models.SET_NULL, null=True, blank=True, related_name="match")
    # The fixture that it was played for, once a correction has struck it out.
    struck_from = models.ForeignKey(Fixture, models.SET_NULL, null=True, blank=True, related_name="struck_out")
    status = models.CharField(max_length=10, choices=Status)
    home_name = models.CharField(max_length=130)
    away_name = models.CharField(max_length=130)
    home_livery = livery_field()
    away_livery = livery_field()
    home_score = models.CharField(max_length=40, blank=True)
    away_score = models.CharField(max_length=40, blank=True)
    result = models.CharField(max_length=300, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)  # a seat
    player_of_the_match = models.CharField(max_length=120, blank=True)
    seed_hash = models.CharField(max_length=64)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True)

    # JSON text, not JSON columns: PostgreSQL would reorder the keys, and a batting order is an order of keys.
    setup = models.TextField()  # the engine's Setup, but for its components
    components = models.ForeignKey(ComponentSet, models.PROTECT, related_name="+")
    record = models.TextField(blank=True)  # the finished MatchRecord, but for its innings
    scorecard = models.TextField(blank=True)

    # While a simulated match is broadcast, `record` is as much as has been shown, and `seq` counts its balls.
    broadcast_from = models.DateTimeField(null=True, blank=True)
    broadcast_seconds = models.PositiveSmallIntegerField(null=True, blank=True)

    # The rest is for matches that people play.
    seq = models.PositiveIntegerField(default=0)  # moves so far
    revision = models.PositiveIntegerField(default=0)  # every change commits on condition that this has not moved
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_since = models.DateTimeField(null=True, blank=True)
    reminded = models.BooleanField(default=False)
    move_seconds = models.PositiveIntegerField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)
    by_hand = models.BooleanField(default=False)  # played on a real table, and typed in by whoever holds both seats
    in_lobby = models.BooleanField(default=False)
    private = models.BooleanField(default=False, db_default=False)  # a friendly with a team that is not listed
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "-id"]),
            models.Index(fields=["season", "private"], name="matches_to_count"),  # without reading their large rows
        ]

    def __str__(self) -> str:
        return f"{self.home_name} v {self.away_name}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    def livery_for(self, name: str) -> str | None:
        return {self.home_name: self.home_livery, self.away_name: self.away_livery}.get(name)

    @property
    def day(self) -> date:
        """The date that its fixture list gave, or else that on which it ended, by its league's clock."""
        if self.fixture and self.fixture.date:
            return self.fixture.date
        season = self.fixture.season if self.fixture else self.season
        return timezone.localdate(self.finished or self.created, season.league.zone if season else None)


class MatchSecret(models.Model):
    """What must not be seen while a match is live. It has no serializer and no admin page."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="secret")
    seed = models.CharField(max_length=32)
    invitation = models.CharField(max_length=32, blank=True)
    snapshot = models.TextField(blank=True)
    opening = models.TextField(default="[]")  # the events before the first move
    simulated_moves = models.JSONField(null=True)  # a simulation's moves, too many to be worth a row each
    ending = models.TextField(blank=True)  # the whole MatchRecord, until its broadcast is over

    def __str__(self) -> str:
        return f"Secrets of match {self.pk}"


class Seat(models.Model):
    """Held by a user, a bot, or (while a challenge is open) nobody. A bot that takes over leaves `user` set."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    reserved_for = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    bot = models.CharField(max_length=20, blank=True)
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    auto_until = models.CharField(max_length=20, blank=True)  # a bot plays this side until this milestone
    auto_from = models.PositiveIntegerField(default=0)  # moves on from this count
    arrived = models.BooleanField(default=True, db_default=True)  # no clock runs until both have
    elo_change = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat_per_number")]

    def __str__(self) -> str:
        if self.bot or self.user:
            return f"{self.bot.capitalize()} bot" if self.bot else str(self.user)
        return "Nobody yet" if self.match.status == Match.Status.WAITING else "A former player"


class Move(models.Model):
    """Secret like MatchSecret: a move can be a hidden pick, and each of its events has an audience."""

    class Maker(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        CLOCK = "clock"

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves")
    seq = models.PositiveIntegerField()  # the one that it answered
    revision = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    maker = models.CharField(max_length=8, choices=Maker)
    move = models.JSONField()
    events = models.TextField()

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        return f"Move {self.seq}"
