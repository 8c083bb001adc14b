from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from api.filters import SeasonFilter
from api.serializers.leagues import (
    FixtureSerializer,
    LeagueSerializer,
    SeasonSerializer,
    SimulateSerializer,
    TableRowSerializer,
    TeamSerializer,
)
from api.views.common import Routes, paged, valid
from league.models import Fixture, League, Season, Team
from league.services import access, simulation, standings


class LeagueRoutes(mixins.ListModelMixin, Routes[League]):
    serializer_class = LeagueSerializer
    filterset_fields = ["game"]

    def get_queryset(self) -> QuerySet[League]:
        return access.leagues_for(self.request.user).select_related("commissioner").prefetch_related("entries__manager")


class SeasonRoutes(mixins.ListModelMixin, Routes[Season]):
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilter

    def get_queryset(self) -> QuerySet[Season]:
        return access.seasons_for(self.request.user)

    @extend_schema(responses=TableRowSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def table(self, request: Request, pk: str) -> Response:
        """The table, in order."""
        return Response(TableRowSerializer.of(standings.tables_of(self.get_object())).data)

    @extend_schema(responses=FixtureSerializer(many=True))
    @action(detail=True, filter_backends=[])
    def fixtures(self, request: Request, pk: str) -> Response:
        fixtures = self.get_object().fixtures.for_listing()
        return paged(self, fixtures, lambda page: FixtureSerializer(page, many=True).data)

    @extend_schema(request=SimulateSerializer, responses={202: SeasonSerializer})
    @action(detail=True, methods=["post"])
    def simulate(self, request: Request, pk: str) -> Response:
        """Queue the next round, or the rest of the season. For the commissioner or an administrator."""
        season = self.get_object()
        access.require_commissioner(request.user, season.league)
        season = simulation.simulate_season(request.user, season, valid(SimulateSerializer, request)["until"])
        return Response(SeasonSerializer(season).data, status.HTTP_202_ACCEPTED)


class FixtureRoutes(Routes[Fixture]):
    serializer_class = FixtureSerializer

    def get_queryset(self) -> QuerySet[Fixture]:
        return access.fixtures_for(self.request.user).for_listing()

    @extend_schema(request=None, responses={202: FixtureSerializer})
    @action(detail=True, methods=["post"])
    def simulate(self, request: Request, pk: str) -> Response:
        """Queue one fixture, or try a failed one again."""
        simulation.simulate_fixture(request.user, self.get_object())
        return Response(FixtureSerializer(self.get_object()).data, status.HTTP_202_ACCEPTED)


class TeamRoutes(mixins.ListModelMixin, Routes[Team]):
    serializer_class = TeamSerializer
    queryset = Team.objects.select_related("pack")
