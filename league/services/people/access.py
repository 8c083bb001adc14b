"""Who may see and do what. Every page and route finds its objects through these, or through `pack_access`."""

from functools import cache

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.models import Entry, Fixture, League, Match, Season, Seat, Upload, User
from league.models.accounts import Viewer
from league.models.leagues import FixtureQuerySet
from league.services.work.plain_sql import Repeated, RepeatedObjects


def is_administrator(user: Viewer) -> bool:
    return user.is_superuser


def require_administrator(user: Viewer) -> None:
    if not is_administrator(user):
        raise PermissionDenied("Only an administrator can do this.")


def runs_league(user: Viewer, league: League) -> bool:
    return user.is_authenticated and (is_administrator(user) or league.commissioner_id == user.pk)


def require_commissioner(user: Viewer, league: League) -> None:
    if not runs_league(user, league):
        raise PermissionDenied("Only the league's commissioner or an administrator can do this.")


def is_member(user: Viewer, league: League) -> bool:
    return leagues_joined_by(user).filter(pk=league.pk).exists()


def require_member(user: Viewer, league: League) -> None:
    if not is_member(user, league):
        raise PermissionDenied("This is for the league's members. Ask its commissioner for an invitation.")


def members_of(league: League) -> QuerySet[User]:
    """The commissioner, the managers and the spectators."""
    joined = Q(pk__in=league.memberships.values("user")) | Q(pk__in=league.entries.values("manager"))
    return User.objects.filter(joined | Q(pk=league.commissioner_id or 0)).order_by("username")


def manages(user: Viewer, entry: Entry | None) -> bool:
    return entry is not None and user.is_authenticated and entry.manager_id == user.pk


def own_entry(user: Viewer, entries: QuerySet[Entry]) -> Entry | None:
    """Someone who runs several of a league's teams acts for one at a time."""
    return entries.filter(manager=user.pk).order_by("-in_hand", "pk").first() if user.is_authenticated else None


def require_manager(user: Viewer, entry: Entry) -> None:
    if not manages(user, entry):
        raise PermissionDenied(f"Only the manager of {entry} can do this.")


def leagues_for(user: Viewer) -> QuerySet[League]:
    leagues = League.objects.filter(purge_at=None)
    if not isinstance(user, User):
        return leagues.filter(public=True)
    if is_administrator(user):
        return leagues
    return leagues.filter(Q(public=True) | joined_by(user))


def leagues_run_by(user: Viewer) -> QuerySet[League]:
    leagues = leagues_for(user)
    return leagues if is_administrator(user) else leagues.filter(commissioner=user.pk or 0)


def leagues_joined_by(user: Viewer) -> QuerySet[League]:
    """An administrator counts as a member of all."""
    leagues = League.objects.filter(purge_at=None)
    if not isinstance(user, User):
        return leagues.none()
    return leagues if is_administrator(user) else leagues.filter(joined_by(user))


def joined_by(user: User) -> Q:
    return Q(commissioner=user) | Q(pk__in=user.memberships.values("league")) | Q(pk__in=user.entries.values("league"))


def seasons_for(user: Viewer) -> QuerySet[Season]:
    return Season.objects.filter(league__in=leagues_for(user)).select_related("league", "champion")


def entries_for(user: Viewer) -> QuerySet[Entry]:
    return Entry.objects.filter(league__in=leagues_for(user)).select_related("league", "team", "manager")


def fixtures_for(user: Viewer) -> FixtureQuerySet:
    return Fixture.objects.filter(season__league__in=leagues_for(user)).select_related("season__league", "home", "away")


def matches_for(user: Viewer, invitation: str = "") -> QuerySet[Match]:
    """Anyone may watch a friendly, unless a team in it is not listed. Then it is for its players, and the invited."""
    friendly = Q(season=None)
    if not is_administrator(user):
        admitted = Q(private=False)
        if isinstance(user, User):
            admitted |= Q(Exists(Seat.objects.filter(Q(user=user) | Q(reserved_for=user), match=OuterRef("pk"))))
        if invitation:
            admitted |= Q(status=Match.Status.WAITING, secret__invitation=invitation)
        friendly &= admitted
    return Match.objects.filter(friendly | Q(season__league__in=leagues_for(user))).defer(*Match.DOCUMENTS)


def find_match(user: Viewer, match_id: int) -> Match | None:
    """The one of `matches_for`. Every move asks this."""
    return _one_match(user.is_authenticated, user.is_superuser)[0].first(match_id, user.pk)


def stored_scorecard(user: Viewer, match_id: int) -> str:
    """Programs ask for these by the thousand. It is empty unless the match is over and theirs to see."""
    found = _one_match(user.is_authenticated, user.is_superuser)[1].rows(match_id, user.pk)
    return "".join(text for (text,) in found)


@cache
def _one_match(signed_in: bool, superuser: bool) -> tuple[RepeatedObjects[Match], Repeated]:
    """The queries for it, and for its scorecard alone."""

    def build(match_id: int, user_id: int) -> QuerySet[Match]:
        user = User(pk=user_id, is_superuser=superuser) if signed_in else AnonymousUser()
        return matches_for(user).filter(pk=match_id)

    return (
        RepeatedObjects(Match, build, -1, -2, deferred=("record", "scorecard")),
        Repeated(lambda *ids: build(*ids).values_list("scorecard"), -1, -2),
    )


def may_watch(viewer_id: int, channel: str) -> bool:
    """Whether someone may hear of changes to a live channel's subject."""
    user = (viewer_id and User.objects.filter(pk=viewer_id, is_active=True).first()) or AnonymousUser()
    kind, _, subject = channel.partition(":")
    if kind == "inbox":
        return str(user.pk) == subject
    if within := {"feed": leagues_for, "board": leagues_joined_by, "webhooks": leagues_run_by}.get(kind):
        return within(user).filter(pk=subject).exists()
    if kind == "career":
        return League.objects.filter(pk=subject, commissioner=user.pk or 0).exists()
    if kind == "upload":
        return Upload.objects.filter(pk=subject, owner=user.pk or 0).exists()
    if kind == "match":
        return find_match(user, int(subject)) is not None
    return kind == "lobby" or seasons_for(user).filter(pk=subject).exists()
