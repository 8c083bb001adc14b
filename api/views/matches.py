from collections.abc import Callable, Sequence

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from api.authentication import caller
from api.filters import MatchFilter
from api.schema import page_of, shape
from api.serializers import matches as serializers
from api.serializers.queries import WaitQuery
from api.serializers.state import Hint, MatchState, state_at, state_for
from api.views.common import PAGING, Routes, as_json, paged, query, valid
from cricket_engine.scoring.partnerships import Partnership, partnerships
from cricket_engine.scoring.progress import OverSummary, over_by_over
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report import Report, match_report
from cricket_engine.scoring.scorecard import Scorecard
from league import live
from league.models import Match, User
from league.services.forecasts import win_probability
from league.services.matches import commentary, matches, replays
from league.services.people import access
from league.services.play import challenges, friendlies, table_actions

STATE = {200: shape(MatchState)}


class MatchRoutes(mixins.ListModelMixin, Routes[Match]):
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        visible = access.matches_for(self.request.user)
        return visible.prefetch_related("seats__user").order_by("-pk") if self.action == "list" else visible

    def get_object(self) -> Match:
        return access.find_match(self.request.user, int(self.kwargs["pk"])) or super().get_object()  # for its 404

    def get_serializer_class(self) -> type[serializers.MatchSerializer]:
        return serializers.MatchSerializer if self.action == "list" else serializers.MatchDetailSerializer

    @extend_schema(request=serializers.NewMatchSerializer, responses={201: serializers.MatchDetailSerializer})
    def create(self, request: Request) -> Response:
        """Start a friendly. The caller has seat 0."""
        asked = valid(serializers.NewMatchSerializer, request)
        opponent, move_seconds = asked.pop("opponent"), asked.pop("move_seconds")
        setup = friendlies.friendly_setup(**asked, user=request.user)
        match = challenges.start_friendly(caller(request), setup, opponent, move_seconds)
        return self._described(match, status.HTTP_201_CREATED)

    @extend_schema(responses={200: shape(Scorecard), 304: None})
    @action(detail=True)
    def scorecard(self, request: Request, pk: str) -> HttpResponse:
        stored = access.stored_scorecard(request.user, int(pk))
        return HttpResponse(stored or matches.scorecard_json(self.get_object()), content_type="application/json")

    @extend_schema(parameters=PAGING, responses={200: page_of(commentary.Delivery)})
    @action(detail=True)
    def deliveries(self, request: Request, pk: str) -> Response:
        """Every ball in order or, in a game without balls, every play. `over` counts from 0 here, and from 1 in CSV."""
        return paged(self, replays.deliveries_as_played(self.get_object()))

    @extend_schema(parameters=PAGING, responses={200: page_of(replays.ReplayStep)})
    @action(detail=True)
    def replay(self, request: Request, pk: str) -> Response:
        """A finished match move by move, with every card and roll."""
        return paged(self, replays.steps_of(self.get_object()))

    @extend_schema(parameters=PAGING, responses={200: page_of(OverSummary)})
    @action(detail=True)
    def overs(self, request: Request, pk: str) -> Response:
        """Every over in order, with the score after it."""
        return self._by_innings(over_by_over)

    @extend_schema(parameters=PAGING, responses={200: page_of(Partnership)})
    @action(detail=True)
    def partnerships(self, request: Request, pk: str) -> Response:
        """Every partnership in order. A retirement ends one, so a wicket can have several."""
        return self._by_innings(partnerships)

    @extend_schema(responses={200: shape(Report)})
    @action(detail=True)
    def report(self, request: Request, pk: str) -> HttpResponse:
        """A short written account or, while play goes on, the story so far."""
        return as_json(match_report(matches.record_of(self.get_object())))

    @extend_schema(responses={200: shape(win_probability.MatchForecast)})
    @action(detail=True)
    def forecast(self, request: Request, pk: str) -> HttpResponse:
        """Win probability after every ball or over so far. While `status` is `working`, ask again in a few seconds."""
        match = self.get_object()
        return as_json(win_probability.of_match(match, matches.record_of(match)))

    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    @action(detail=True)
    def cricsheet(self, request: Request, pk: str) -> HttpResponse:
        """The match in Cricsheet's JSON format. A game without balls has none."""
        return HttpResponse(matches.cricsheet_json(self.get_object()), content_type="application/json")

    @extend_schema(parameters=[WaitQuery], responses=STATE)
    @action(detail=True)
    def state(self, request: Request, pk: str) -> HttpResponse:
        """What the caller may see. `decision` is null unless it is theirs, and with `wait` it waits until it is."""
        seconds = query(self, WaitQuery)["wait"] if "wait" in request.query_params else 0
        watch = live.watch("match", int(pk)) if seconds else None
        state = self._seen(self.get_object())
        if watch and not (state.finished or state.decision):
            live.wait(request._request, watch, seconds)
        return _unstored(state)

    @extend_schema(responses={200: shape(Hint)})
    @action(detail=True)
    def hint(self, request: Request, pk: str) -> HttpResponse:
        """What the expert bot would play in the caller's place. It must be their turn."""
        return _unstored(Hint(*table_actions.hint(caller(request), self.get_object())))

    @extend_schema(request=serializers.MoveSerializer, responses=STATE)
    @action(detail=True, methods=["post"])
    def moves(self, request: Request, pk: str) -> HttpResponse:
        """Make a move. The same request again changes nothing; any other stale move gets 409."""
        user, match = caller(request), self.get_object()
        table = table_actions.make_move(user, match, **valid(serializers.MoveSerializer, request))
        return _unstored(state_at(user, table))

    @extend_schema(request=serializers.AcceptSerializer, responses=STATE)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> HttpResponse:
        """Take the empty seat of a challenge."""
        asked = valid(serializers.AcceptSerializer, request)
        match = get_object_or_404(access.matches_for(request.user, asked["invitation"]), pk=pk)
        challenges.accept(caller(request), match, asked["invitation"], asked["team"])
        return self._state(match)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """Take back a challenge that nobody has accepted."""
        challenges.withdraw(caller(request), self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=serializers.AutoPlaySerializer, responses=STATE)
    @action(detail=True, methods=["post"], url_path="auto-play")
    def auto_play(self, request: Request, pk: str) -> HttpResponse:
        """Have a bot play the caller's side until a milestone."""
        match = self.get_object()
        table_actions.auto_play(caller(request), match, **valid(serializers.AutoPlaySerializer, request))
        return self._state(match)

    @extend_schema(request=None, responses=STATE)
    @action(detail=True, methods=["post"])
    def resign(self, request: Request, pk: str) -> HttpResponse:
        return self._after(table_actions.resign)

    @extend_schema(request=None, responses=STATE)
    @action(detail=True, methods=["post"])
    def claim(self, request: Request, pk: str) -> HttpResponse:
        """Win a match whose other player has run out of time three moves in a row."""
        return self._after(table_actions.claim)

    @extend_schema(request=None, responses=STATE)
    @action(detail=True, methods=["post"], url_path="hand-to-bot")
    def hand_to_bot(self, request: Request, pk: str) -> HttpResponse:
        """Give such a player's seat to a bot, and play on."""
        return self._after(table_actions.hand_to_bot)

    @extend_schema(request=None, responses={201: serializers.MatchDetailSerializer})
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, pk: str) -> Response:
        """Offer a rematch, or accept the one offered."""
        return self._described(challenges.rematch(caller(request), self.get_object()), status.HTTP_201_CREATED)

    def _by_innings(self, lines_of: Callable[[MatchRecord, int], Sequence[object]]) -> Response:
        record = matches.record_of(self.get_object())
        return paged(self, [line for number in range(1, len(record.innings) + 1) for line in lines_of(record, number)])

    def _after(self, service: Callable[[User, Match], None]) -> HttpResponse:
        match = self.get_object()
        service(caller(self.request), match)
        return self._state(match)

    def _state(self, match: Match) -> HttpResponse:
        return _unstored(self._seen(match))

    def _seen(self, match: Match) -> MatchState:
        user = self.request.user
        return state_for(user if isinstance(user, User) else None, match.pk)

    def _described(self, match: Match, code: int) -> Response:
        return Response(self.get_serializer(Match.objects.get(pk=match.pk)).data, code)


def _unstored(secret: MatchState | Hint) -> HttpResponse:
    response = as_json(secret)
    response["Cache-Control"] = "no-store"
    return response
