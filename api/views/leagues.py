from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from api.authentication import caller
from api.schema import page_of, shape
from api.serializers import running
from api.serializers.figures import LeagueCricketer, PlayerFigures, cricketers
from api.serializers.leagues import LeagueSerializer, SeasonSerializer
from api.serializers.queries import PlayerQuery
from api.views.common import PAGING, Routes, as_json, paged, paged_figures, query, valid
from league.models import Entry, Invitation, League
from league.services.history import records
from league.services.leagues import chart_updates, deletion, entries, leagues, members, next_season
from league.services.people import access, events


class LeagueRoutes(mixins.ListModelMixin, Routes[League]):
    serializer_class = LeagueSerializer
    filterset_fields = ["game"]

    def get_queryset(self) -> QuerySet[League]:
        return access.leagues_for(self.request.user).select_related("commissioner").prefetch_related("entries__manager")

    @extend_schema(request=running.NewLeagueSerializer, responses={201: LeagueSerializer})
    def create(self, request: Request) -> Response:
        """Found a league, with its first season scheduled. The caller is its commissioner."""
        asked = valid(running.NewLeagueSerializer, request)
        asked["competition"] = running.read_competition(asked.get("competition", {}), len(asked["teams"]))
        return Response(LeagueSerializer(leagues.create_league(caller(request), **asked)).data, status.HTTP_201_CREATED)

    @extend_schema(request=running.SettingsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """`options` and `competition` are each replaced whole."""
        league = self._own_league()
        asked = valid(running.SettingsSerializer, request, partial=True)
        if "competition" in asked:
            asked["competition"] = running.read_competition(
                asked["competition"], league.entries.filter(withdrawn=False).count()
            )
        return Response(LeagueSerializer(leagues.change_settings(request.user, league, **asked)).data)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a league. `undelete/` brings it back for a week."""
        deletion.delete(request.user, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undelete(self, request: Request, pk: str) -> Response:
        """Bring back a league that was deleted in the last week."""
        return Response(LeagueSerializer(deletion.undo(request.user, int(pk))).data)

    @extend_schema(request=None, responses={201: SeasonSerializer})
    @action(detail=True, methods=["post"], url_path="next-season")
    def next_season(self, request: Request, pk: str) -> Response:
        season = next_season.start(request.user, self.get_object())
        return Response(SeasonSerializer(season).data, status.HTTP_201_CREATED)

    @extend_schema(request=running.TeamChangesSerializer)
    @action(detail=True, methods=["post"])
    def teams(self, request: Request, pk: str) -> Response:
        """Add teams and withdraw others, from the next season."""
        entries.change_teams(request.user, self._own_league(), **valid(running.TeamChangesSerializer, request))
        return Response(LeagueSerializer(self.get_object()).data)

    @extend_schema(responses=running.LogLineSerializer(many=True))
    @action(detail=True, filter_backends=[])
    def news(self, request: Request, pk: str) -> Response:
        """Injuries, records, retirements, deals and honours, the latest first."""
        lines = events.news_of(request.user, self.get_object())
        return paged(self, lines, lambda page: running.LogLineSerializer(page, many=True).data)

    @extend_schema(request=running.InviteSerializer, responses={201: running.InvitationSerializer})
    @action(detail=True, methods=["post"])
    def invite(self, request: Request, pk: str) -> Response:
        """The invitation for a team's manager, or for spectators. Asking again gives the same one."""
        invitation = members.invite(request.user, *self._invited_to())
        return Response(running.InvitationSerializer(invitation).data, status.HTTP_201_CREATED)

    @extend_schema(request=running.InviteSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="withdraw-invitation")
    def withdraw_invitation(self, request: Request, pk: str) -> Response:
        members.withdraw_invitation(request.user, *self._invited_to())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=running.MemberSerializer(many=True))
    @action(detail=True, filter_backends=[], url_path="members")
    def everyone(self, request: Request, pk: str) -> Response:
        return paged(self, [{"username": member.username} for member in members.members_of(self.get_object())])

    @extend_schema(request=running.MemberSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="remove-member")
    def remove_member(self, request: Request, pk: str) -> Response:
        """By the commissioner, or by the member himself."""
        league = self.get_object()
        members.remove_member(
            request.user, league, members.user_called(valid(running.MemberSerializer, request)["username"])
        )
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=running.MemberSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def commissioner(self, request: Request, pk: str) -> Response:
        """Hand the league to another member."""
        league = self._own_league()
        members.set_commissioner(
            request.user, league, members.user_called(valid(running.MemberSerializer, request)["username"])
        )
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=running.LogLineSerializer(many=True))
    @action(detail=True, filter_backends=[])
    def log(self, request: Request, pk: str) -> Response:
        lines = events.log_of(request.user, self.get_object())
        return paged(self, lines, lambda page: running.LogLineSerializer(page, many=True).data)

    @extend_schema(responses={200: shape(running.ChartUpdates)})
    @action(detail=True)
    def updates(self, request: Request, pk: str) -> HttpResponse:
        """What the packs' latest charts would change in the league. For the commissioner."""
        return as_json(running.ChartUpdates.of(chart_updates.preview(self._own_league())))

    @extend_schema(request=running.AcceptUpdatesSerializer, responses={200: shape(running.ChartUpdates)})
    @updates.mapping.post
    def accept_updates(self, request: Request, pk: str) -> HttpResponse:
        """Accept them, from the league's next match. It answers with what changed."""
        league, asked = self._own_league(), valid(running.AcceptUpdatesSerializer, request)
        return as_json(running.ChartUpdates.of(chart_updates.accept(request.user, league, **asked)))

    @extend_schema(responses=running.FeedSerializer)
    @action(detail=True)
    def calendar(self, request: Request, pk: str) -> Response:
        """The address of the fixtures' iCalendar feed. Add `team`, an entry's id, for one team's."""
        league = self.get_object()
        key = members.feed_key(request.user, league)
        address = reverse("calendar-feed", args=[league.pk], query={"key": key} if key else None)
        return Response({"url": request.build_absolute_uri(address)})

    @extend_schema(responses={200: shape(records.History)})
    @action(detail=True)
    def records(self, request: Request, pk: str) -> HttpResponse:
        """Honours, best performances and head to head, over all seasons."""
        return as_json(records.history_of(self.get_object()))

    @extend_schema(parameters=PAGING, responses={200: page_of(PlayerFigures)})
    @action(detail=True)
    def careers(self, request: Request, pk: str) -> Response:
        """Each player's figures over all seasons, most runs first."""
        return paged_figures(self, self.get_object().careers.all())

    @extend_schema(parameters=[PlayerQuery, *PAGING], responses={200: page_of(LeagueCricketer)})
    @action(detail=True)
    def players(self, request: Request, pk: str) -> Response:
        """Everyone who is in the league or has been, with both of their ids, their team and their ratings."""
        league, asked = self.get_object(), query(self, PlayerQuery)
        columns = {"id": "key", "number": "number"}
        found = league.players.filter(**{column: asked[name] for name, column in columns.items() if name in asked})
        if "team" in asked:
            squad = league.seasons.latest("number").contracts.filter(entry=asked["team"], current=True)
            found = found.filter(pk__in=squad.values("player"))
        return paged(self, found, lambda page: msgspec.to_builtins(cricketers(league, page)))

    def _own_league(self) -> League:
        league = self.get_object()
        access.require_commissioner(self.request.user, league)
        return league

    def _invited_to(self) -> tuple[League, Entry | None]:
        league = self._own_league()
        entry_id = valid(running.InviteSerializer, self.request)["entry"]
        return league, None if entry_id is None else get_object_or_404(league.entries, pk=entry_id)


class InvitationRoutes(viewsets.GenericViewSet[Any]):
    queryset = Invitation.objects.filter(league__purge_at=None)
    lookup_field = "code"
    lookup_value_regex = r"[\w-]+"

    @extend_schema(request=None, responses=LeagueSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, code: str) -> Response:
        invitation = self.get_object()
        members.join(caller(request), invitation)
        return Response(LeagueSerializer(invitation.league).data)
