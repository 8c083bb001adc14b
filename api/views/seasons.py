from typing import Any

from django.db.models import Prefetch, Q, QuerySet, Value
from django.db.models.functions import NullIf
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from api.filters import SeasonFilter
from api.paging import refuse_unknown
from api.schema import page_of, shape
from api.serializers.figures import PlayerFigures
from api.serializers.leagues import FixtureSerializer, SeasonSerializer, SimulateSerializer, TableRowSerializer
from api.serializers.queries import FixtureQuery
from api.serializers.running import DockSerializer
from api.serializers.season_chances import SeasonChances, season_chances
from api.views.common import PAGING, Routes, as_json, paged, paged_figures, query, valid
from league.models import Match, Season
from league.services.history import rounds
from league.services.leagues import corrections
from league.services.market import rooms
from league.services.people import access
from league.services.stats import honours, standings


class SeasonRoutes(mixins.ListModelMixin, Routes[Season]):
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilter

    def get_queryset(self) -> QuerySet[Season]:
        return access.seasons_for(self.request.user)

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        # As plain values: a page of model objects takes twice as long.
        fields = SeasonSerializer.Meta.fields
        sources: dict[str, Any] = {"champion": NullIf("champion_name", Value("")), "champion_entry": "champion"}
        columns = (sources.get(name, name) for name in fields)
        rows = self.filter_queryset(self.get_queryset()).values_list(*columns)
        return paged(self, rows, lambda page: [dict(zip(fields, row, strict=True)) for row in page])

    @extend_schema(responses=TableRowSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def table(self, request: Request, pk: str) -> Response:
        """The table, in order."""
        refuse_unknown(request, ())
        return Response(TableRowSerializer.of(standings.tables_of(self.get_object())).data)

    @extend_schema(responses={200: shape(SeasonChances)})
    @action(detail=True, pagination_class=None, filter_backends=[])
    def odds(self, request: Request, pk: str) -> HttpResponse:
        """Each team's chance of the playoffs, the top two and the title. Ask again while `status` is `working`."""
        return as_json(season_chances(self.get_object()))

    @extend_schema(responses={200: shape(rounds.RoundDigest)})
    @action(detail=True, pagination_class=None, filter_backends=[], url_path=r"rounds/(?P<round_number>[0-9]{1,9})")
    def round(self, request: Request, pk: str, round_number: str) -> HttpResponse:
        """A round's news: results, the table's movers, performances, injuries, deals and records."""
        if (digest := rounds.digest_of(self.get_object(), int(round_number))) is None:
            raise Http404
        return as_json(digest)

    @extend_schema(parameters=[FixtureQuery], responses=FixtureSerializer(many=True))
    @action(detail=True, filter_backends=[])
    def fixtures(self, request: Request, pk: str) -> Response:
        struck_out = Prefetch("struck_out", Match.objects.only("struck_from"))
        fixtures, asked = (
            self.get_object().fixtures.for_listing().prefetch_related(struck_out),
            query(self, FixtureQuery),
        )
        if (team := asked.pop("team", None)) is not None:
            fixtures = fixtures.filter(Q(home=team) | Q(away=team))
        fixtures = fixtures.filter(**asked)
        return paged(self, fixtures, lambda page: FixtureSerializer(page, many=True).data)

    @extend_schema(parameters=PAGING, responses={200: page_of(PlayerFigures)})
    @action(detail=True)
    def players(self, request: Request, pk: str) -> Response:
        """Each player's figures for the season, most runs first."""
        return paged_figures(self, self.get_object().totals.all())

    @extend_schema(responses={200: shape(honours.SeasonHonours)})
    @action(detail=True, pagination_class=None, filter_backends=[], url_path="honours")
    def awards(self, request: Request, pk: str) -> HttpResponse:
        """Its awards and its team of the season. Until it is finished, they are as things stand."""
        return as_json(honours.honours_of(self.get_object()))

    @extend_schema(request=SimulateSerializer, responses={202: SeasonSerializer})
    @action(detail=True, methods=["post"])
    def simulate(self, request: Request, pk: str) -> Response:
        """Queue the next round, or the rest of the season. For the commissioner or an administrator."""
        season = rooms.simulate_season(request.user, self._own_season(), valid(SimulateSerializer, request)["until"])
        return Response(SeasonSerializer(season).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=DockSerializer, responses=TableRowSerializer(many=True))
    @action(detail=True, methods=["post"], pagination_class=None, filter_backends=[])
    def dock(self, request: Request, pk: str) -> Response:
        """Dock an entry points, or with a negative number give some back."""
        season, asked = self._own_season(), valid(DockSerializer, request)
        asked["entry"] = get_object_or_404(season.league.entries, pk=asked["entry"], seasons__season=season)
        corrections.dock_points(request.user, season, **asked)
        return Response(TableRowSerializer.of(standings.tables_of(season)).data)

    def _own_season(self) -> Season:
        season = self.get_object()
        access.require_commissioner(self.request.user, season.league)
        return season
