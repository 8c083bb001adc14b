"""Ids are filtered as plain numbers: a choice of model would tell a stranger which private ones exist."""

from django import forms
from django.core.validators import MaxValueValidator
from django.db.models import F, QuerySet
from django_filters import rest_framework as filters

from league.models import Match, Season, Seat


class IdFilter(filters.NumberFilter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def get_max_validator(self) -> MaxValueValidator:
        return MaxValueValidator(2**63 - 1)


class SeasonFilter(filters.FilterSet):  # type: ignore[misc]
    league = IdFilter(min_value=0)

    class Meta:
        model = Season
        fields = ["league", "status"]


class MatchFilter(filters.FilterSet):  # type: ignore[misc]
    season = IdFilter(min_value=0)
    mine = filters.BooleanFilter(method="only_mine", label="Only those in which the caller has a seat")
    my_turn = filters.BooleanFilter(method="only_mine", label="Only those that wait for the caller's move")

    class Meta:
        model = Match
        fields = ["game", "status", "season", "in_lobby"]

    def only_mine(self, matches: QuerySet[Match], name: str, wanted: bool) -> QuerySet[Match]:
        if not wanted:
            return matches
        seats = Seat.objects.filter(user=self.request.user.pk or 0)
        return matches.filter(
            pk__in=(seats.filter(match__turn=F("number")) if name == "my_turn" else seats).values("match")
        )
