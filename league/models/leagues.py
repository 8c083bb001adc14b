from datetime import datetime, time, timedelta
from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Case, Q, When
from django.urls import reverse
from django.utils import timezone

from league.models.accounts import User
from league.models.charts import ComponentSet, Gendered, Pack, Team
from league.models.liveries import livery_field
from league.models.rules import Rules
from league.models.validators import known_time_zone


class League(Rules, Gendered):
    """Teams that play one game against each other, season after season."""

    name = models.CharField(max_length=80)
    options = models.JSONField(default=dict, blank=True)  # those that differ from the game's defaults for a league
    competition = models.JSONField()  # the engine's Competition, for seasons yet to be made
    pack = models.ForeignKey(Pack, models.PROTECT, related_name="+")  # where new components come from
    components = models.ForeignKey(ComponentSet, models.PROTECT, null=True, related_name="+")  # None for the game's own
    commissioner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="leagues")
    public = models.BooleanField(default=True)
    living = models.BooleanField(default=False)  # players age, get hurt and retire; otherwise it is frozen
    created = models.DateTimeField(auto_now_add=True)
    # While it has this, nobody sees it and nothing happens in it: it has been deleted, or is still being imported.
    purge_at = models.DateTimeField(null=True, blank=True, editable=False)
    arriving = models.BooleanField(default=False, editable=False)

    # The calendar. With no days, fixtures wait for the commissioner.
    time_zone = models.CharField(max_length=64, default="UTC", validators=[known_time_zone])
    round_days = models.JSONField(default=list, blank=True)  # Monday is 0
    round_time = models.TimeField(default=time(19))
    first_day = models.DateField(null=True, blank=True)
    orders_close_minutes = models.PositiveIntegerField(default=60, validators=[MaxValueValidator(7 * 24 * 60)])
    broadcast_seconds = models.PositiveSmallIntegerField(null=True, blank=True)  # a ball; None gives the result at once
    # With None, each season waits for the commissioner to schedule it.
    close_season_days = models.PositiveSmallIntegerField(
        null=True, blank=True, default=7, validators=[MaxValueValidator(365)]
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def livery_for(self, name: str) -> str | None:
        return self._liveries.get(name)

    @cached_property
    def _liveries(self) -> dict[str, str]:
        return dict(self.entries.values_list("name", "livery"))


class Entry(models.Model):
    """A team's place in a league, season after season. A bot runs it while it has no manager."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")
    name = models.CharField(max_length=120)
    livery = livery_field()
    manager = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entries")
    withdrawn = models.BooleanField(default=False)  # it is in no season that has yet to be scheduled
    in_hand = models.BooleanField(default=False, db_default=False)  # of its manager's several, the one they now act for

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["league", "name"], name="one_entry_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])


class Season(models.Model):
    """One run of a league's competition. `services.seasons.phases` alone moves it on."""

    class Phase(models.TextChoices):
        CLOSE_SEASON = "close_season", "Close season"
        MARKET = "market"
        LEAGUE = "league"
        PLAYOFFS = "playoffs"
        HONOURS = "honours"

    class Status(models.TextChoices):
        SCHEDULED = "scheduled"  # no match has begun
        RUNNING = "running"
        FINISHED = "finished"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    year = models.PositiveSmallIntegerField(null=True, blank=True)  # in a living league
    is_replay = models.BooleanField(default=False, db_default=False)  # it has a Replay, which no other need look for
    phase = models.CharField(max_length=12, choices=Phase, default=Phase.CLOSE_SEASON)
    status = models.CharField(max_length=12, choices=Status, default=Status.SCHEDULED)
    champion = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="titles")
    champion_name = models.CharField(max_length=120, blank=True)  # as it was then
    # Fixtures up to this round are played once their sides are known.
    simulate_to_round = models.PositiveIntegerField(default=0)
    finished = models.DateTimeField(null=True, blank=True)
    seed = models.CharField(max_length=32, editable=False)  # secret: each fixture's seed is derived from it

    class Meta:
        ordering = ["league_id", "number"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_season_per_number")]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def squads_pending(self) -> bool:
        """An auction or draft is not yet over, so no match may begin."""
        return self.phase == self.Phase.MARKET

    def livery_for(self, name_or_entry: str | int) -> str | None:
        return self._liveries.get(name_or_entry)

    @cached_property
    def _liveries(self) -> dict[str | int, str]:
        teams = self.teams.values_list("name", "entry", "livery")
        return {name: livery for name, _, livery in teams} | {entry: livery for _, entry, livery in teams}


class SeasonPlan(models.Model):
    """Who meets whom in a season. It can be half a megabyte, so it sits apart, where no list loads it."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="stored_plan")
    text = models.TextField()  # the engine's Plan as JSON, with entries known by id

    def __str__(self) -> str:
        return f"Plan of season {self.pk}"


class TeamSeason(models.Model):
    """A team as it was in one season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="teams", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=120)
    livery = livery_field()
    ground = models.JSONField(null=True)  # the engine's Ground, in a living league

    class Meta:
        ordering = ["entry_id"]
        constraints = [models.UniqueConstraint(fields=["season", "entry"], name="one_team_per_season")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.entry_id], query={"season": self.season.number})


def name_in_season(entry: str, season: str = "season") -> models.Subquery:
    """For a query: the name that the team in one column had in the season in another."""
    teams = TeamSeason.objects.filter(season=models.OuterRef(season), entry=models.OuterRef(entry))
    return models.Subquery(teams.order_by().values("name"))


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def for_listing(self) -> Self:
        """With the sides' names and `match_pk`, but not the match's large row."""
        by_hand = Case(When(Q(match__by_hand=True) | Q(outcome__source="entered"), then=True), default=False)
        return self.select_related("home", "away").annotate(match_pk=models.F("match"), by_hand=by_hand)

    def soonest_first(self) -> Self:
        return self.order_by(models.F("starts_at").asc(nulls_last=True), "round", "number")


class Fixture(models.Model):
    """A place in a season's schedule, and its outcome once it has one."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        QUEUED = "queued"
        FAILED = "failed"
        LIVE = "live"
        FINISHED = "finished"

    OPEN = (Status.SCHEDULED, Status.FAILED)  # nobody has begun to play it

    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    stage = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    knockout = models.BooleanField(default=False)
    # These three are as an imported fixture list gave them, in the ground's own time.
    date = models.DateField(null=True, blank=True)
    time = models.TimeField(null=True, blank=True)
    venue = models.CharField(max_length=80, blank=True)
    home = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    away = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    home_slot = models.CharField(max_length=80, blank=True)  # such as "Winner of Qualifier 1"
    away_slot = models.CharField(max_length=80, blank=True)
    home_name = models.CharField(max_length=120, blank=True)  # as it was when the fixture was settled
    away_name = models.CharField(max_length=120, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.SCHEDULED)
    failure = models.TextField(blank=True)
    outcome = models.JSONField(null=True, blank=True)  # the engine's Outcome: all that a table needs
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    result = models.CharField(max_length=300, blank=True)
    home_score = models.CharField(max_length=40, blank=True)
    away_score = models.CharField(max_length=40, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)  # when the clock plays it, or has bots finish it
    broadcast_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    replays = models.PositiveSmallIntegerField(default=0)  # each has fresh dice
    proposed_by = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")  # to play it live
    proposed_seconds = models.PositiveIntegerField(null=True, blank=True)  # a move

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["season_id", "number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_fixture_per_number")]
        indexes = [models.Index(fields=["status", "starts_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.pk])

    @property
    def orders_close(self) -> datetime | None:
        return self.starts_at and self.starts_at - timedelta(minutes=self.season.league.orders_close_minutes)

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def is_due(self) -> bool:
        return self.starts_at is not None and self.starts_at <= timezone.now()

    @property
    def names(self) -> tuple[str, str]:
        """A side that is not yet known goes by its slot."""
        return self.home_name or str(self.home or self.home_slot), self.away_name or str(self.away or self.away_slot)

    @property
    def winner_name(self) -> str | None:
        return self.names[self.winner_id == self.away_id] if self.winner_id else None

    @property
    def sides(self) -> tuple[Entry, Entry] | None:
        return (self.home, self.away) if self.home and self.away else None
