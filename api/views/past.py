"""Real cricket: seasons to replay, matches to take over, and the daily chase."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from api.authentication import caller
from api.schema import shape
from api.serializers import past as shapes
from api.serializers.leagues import SeasonSerializer
from api.serializers.matches import MatchDetailSerializer
from api.views.common import as_json, paged, valid
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.past.finishes import great_finishes
from cricket_engine.past.stopping import read_point
from cricket_engine.past.take_over import scorebook_of
from cricket_engine.play.registry import DEFAULT_GAME
from cricket_engine.scoring.scorecard import Scorecard, scorecard
from league.models import Match, Season, User
from league.services.past import daily, founding, likelihoods, sources, take_overs
from league.services.people import access

_MATCH = r"matches/(?P<real_match>[0-9]{1,9})"
_TAKES_OVER = extend_schema(request=shapes.TakeOverSerializer, responses={201: MatchDetailSerializer})


class _Unfiltered(viewsets.GenericViewSet[Any]):
    filter_backends = []
    lookup_value_regex = r"[0-9]{1,18}"

    def _take_over(self, original: take_overs.Original) -> Response:
        asked = valid(shapes.TakeOverSerializer, self.request)
        point, game = read_point(original.record, asked["at"]), asked["game"] or original.game or DEFAULT_GAME
        position = original.setup(point, game).position
        assert position is not None
        seat = position.innings.side if asked["side"] == "batting" else 1 - position.innings.side
        return self._begun(take_overs.start(caller(self.request), original, point, game, asked["opponent"], seat))

    def _begun(self, match: Match) -> Response:
        described = MatchDetailSerializer(Match.objects.get(pk=match.pk), context={"request": self.request})
        return Response(described.data, status.HTTP_201_CREATED)


class RealSeasonRoutes(_Unfiltered):
    lookup_field, lookup_value_regex = "real", r"[-\w]{1,80}"

    @extend_schema(operation_id="real_seasons_list", responses={200: shape(shapes.RealSeasonTitle)})
    def list(self, request: Request) -> Response:
        """The built-in seasons and series, and those of the caller's archives."""
        built_in = [shapes.RealSeasonTitle(one.name, one.title, one.format) for one in past_packs().values()]
        uploaded = [shapes.RealSeasonTitle(one.name, str(one), one.format) for one in sources.uploaded(request.user)]
        return paged(self, built_in + uploaded)

    @extend_schema(responses={200: shape(shapes.RealSeasonDetail)})
    def retrieve(self, request: Request, real: str) -> HttpResponse:
        return as_json(shapes.real_season_detail(self._source(real)))

    @extend_schema(request=shapes.ReplaySerializer, responses={201: SeasonSerializer})
    @action(detail=True, methods=["post"])
    def replay(self, request: Request, real: str) -> Response:
        """Found a private, frozen league with the real fixtures. It answers with that league's season."""
        season = founding.replay(caller(request), self._source(real), **valid(shapes.ReplaySerializer, request))
        return Response(SeasonSerializer(Season.objects.get(pk=season.pk)).data, status.HTTP_201_CREATED)

    @extend_schema(responses={200: shape(Scorecard)})
    @action(detail=True, url_path=f"{_MATCH}/scorecard")
    def scorecard(self, request: Request, real: str, real_match: str) -> HttpResponse:
        return as_json(scorecard(scorebook_of(self._source(real, int(real_match)).real, int(real_match))))

    @_TAKES_OVER
    @action(detail=True, methods=["post"], url_path=f"{_MATCH}/take-over")
    def take_over(self, request: Request, real: str, real_match: str) -> Response:
        """Play on from a ball of this match, in a new friendly."""
        return self._take_over(take_overs.real_match(self._source(real, int(real_match)), int(real_match)))

    def _source(self, name: str, number: int = 1) -> sources.Source:
        if source := sources.find(self.request.user, name, number):
            return source
        raise Http404


class TakeOverRoutes(_Unfiltered):
    queryset = Match.objects.none()  # for the schema

    @_TAKES_OVER
    @action(detail=True, methods=["post"], url_path="take-over")
    def take_over(self, request: Request, pk: str) -> Response:
        """Play on from a ball of this finished match, in a new friendly."""
        match = get_object_or_404(access.matches_for(request.user), pk=pk)
        return self._take_over(take_overs.played_match(request.user, match))


class ReplayRoutes(_Unfiltered):
    queryset = Season.objects.none()  # for the schema

    @extend_schema(responses={200: shape(shapes.BesideRealLife)})
    @action(detail=True, url_path="real-life")
    def real_life(self, request: Request, pk: str) -> HttpResponse:
        """A replay's table, results and leading players beside the real ones."""
        return as_json(shapes.beside_real_life(get_object_or_404(access.seasons_for(request.user), pk=pk)))

    @extend_schema(request=None, responses={202: None})
    @action(detail=True, methods=["post"])
    def thousand(self, request: Request, pk: str) -> Response:
        """Have bots play a replay's season 1,000 times. `real-life/` shows the outcome."""
        likelihoods.ask(request.user, get_object_or_404(access.seasons_for(request.user), pk=pk))
        return Response(status=status.HTTP_202_ACCEPTED)


class FinishRoutes(_Unfiltered):
    @extend_schema(operation_id="finishes_list", responses={200: shape(shapes.GreatFinish)})
    def list(self, request: Request) -> Response:
        """Tense positions from real matches."""
        return paged(self, [shapes.great_finish(one) for one in great_finishes()])


class DailyRoutes(_Unfiltered):
    @extend_schema(operation_id="daily_retrieve", responses={200: shape(shapes.DailyChase)})
    def show(self, request: Request) -> HttpResponse:
        """Today's chase, its table and the caller's try."""
        return as_json(shapes.daily_chase(request.user if isinstance(request.user, User) else None))

    @extend_schema(request=None, responses={201: MatchDetailSerializer})
    def begin(self, request: Request) -> Response:
        """Begin today's one try. Asking again gives the same match."""
        return self._begun(daily.begin(caller(request)))
