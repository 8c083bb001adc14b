from functools import cached_property

import msgspec
from django.db import models

from league.event_kinds import EVENTS_VERSION, KINDS, Happening
from league.models.accounts import User
from league.models.leagues import Entry, Fixture, League, Season
from league.models.matches import Match


class Event(models.Model):
    """Something that happened in a league, written in the transaction that caused it.

    The log, the news, the feed, the inbox and webhooks all read these.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="events")
    # Its place in the league's feed. It is given after the commit, so a lower one can never appear behind a reader.
    number = models.PositiveBigIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=40)
    data = models.JSONField(default=dict)  # the fields of its kind, in `event_kinds`
    version = models.PositiveSmallIntegerField(default=EVENTS_VERSION)
    minor = models.BooleanField(default=False, db_default=False)  # as its kind says; a column, so that an index has it
    # With none, it is for everyone who can see the league.
    audience = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    author = models.CharField(max_length=150, blank=True)  # the actor's name at the time
    reason = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_event_per_number")]
        indexes = [
            models.Index(fields=["league", "kind", "minor", "audience"], name="events_by_kind"),
            models.Index(fields=["league"], condition=models.Q(number=None), name="events_to_number"),
        ]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def happening(self) -> Happening:
        return msgspec.convert(self.data, KINDS[self.kind])

    @property
    def text(self) -> str:
        return self.happening.text


class Feed(models.Model):
    """The last number given to a league's events. It never falls, though events can be struck out."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="feed")
    last = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Feed of league {self.pk}"
