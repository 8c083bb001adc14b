"""Who is asking: a signed-in user, or a guest known by their session."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import LazyObject, SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme

from league import limits, live
from league.models import Entry, User
from league.services.people import accounts, notices
from league.services.work import rate_limits

GUEST, LAST_VISIT, PUSH_DEVICE = "guest", "last visit", "push device"
_ABOUT_A_LEAGUE = {"career_id", "league_id", "season_id", "entry_id", "fixture_id", "match_id"}


def own_entries(request: HttpRequest) -> dict[str, Any]:
    """For every template, so that a manager's team can stand out."""
    managed = Entry.objects.values_list("pk", flat=True)
    return {
        "own_entries": SimpleLazyObject(lambda: set(managed.filter(manager=user)) if (user := visitor(request)) else ())
    }


def own_inbox(request: HttpRequest) -> dict[str, Any]:
    """For the count in the masthead. Nothing is read for a part of a page that has none."""

    def read() -> dict[str, object]:
        user = visitor(request)
        if user is None:
            return {}
        return {"stream": live.Watch(f"inbox:{user.pk}", 0).stream(user.pk), "unread": notices.unread(user)}

    return {"own_inbox": SimpleLazyObject(read)}


def signed_in(request: HttpRequest) -> User:
    """The user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def visitor(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    guest_id = request.session.get(GUEST)
    return User.objects.filter(pk=guest_id, is_guest=True).first() if guest_id else None


def visitor_or_new_guest(request: HttpRequest) -> User:
    user = visitor(request)
    if user is None:
        rate_limits.spend(limits.GUESTS, limits.address_of(request))
        user = accounts.create_guest()
        request.session[GUEST] = user.pk
    return user


def admit_guest(request: HttpRequest, arguments: Mapping[str, object]) -> None:
    """On the pages of one league or match a guest is somebody, so that a career needs no account."""
    if _ABOUT_A_LEAGUE & arguments.keys() and (guest := visitor(request)):
        request.user = guest


def came_from(request: HttpRequest) -> str:
    """The page that sent this request, if it is one of ours."""
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, {request.get_host()}) else ""


def note_visit(request: HttpRequest) -> None:
    """A sign-in lasts from the latest visit, and not from the first. The server is told whose request this was."""
    by_token = None if issubclass(type(request.user), LazyObject) else request.user.pk
    session = request.session
    person = session.accessed and (session.get(SESSION_KEY) or session.get(GUEST))
    request.META.get("asgi.scope", {})["person"] = by_token or (person and int(person))
    if person and session.get(LAST_VISIT) != (today := timezone.now().date().isoformat()):
        session[LAST_VISIT] = today
        if SESSION_KEY not in session:
            accounts.note_visit(person)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any], **more: Any) -> EmailMessage:
        """Anyone can send any Host header, so mail names the site only by the address that its owner gave."""
        asked, site = current.request.build_absolute_uri("/").rstrip("/"), settings.SITE_ADDRESS
        links = {
            name: site + value.removeprefix(asked)
            for name, value in context.items()
            if isinstance(value, str) and value.startswith(asked)
        }
        named = SimpleNamespace(name="Longroom", domain=urlsplit(site).netloc)
        message: EmailMessage = super().render_mail(
            template_prefix, email, context | links | {"current_site": named}, **more
        )
        return message

    def logout(self, request: HttpRequest) -> None:
        """Whoever uses this browser next must not get their notifications."""
        signed_in(request).devices.filter(pk=request.session.get(PUSH_DEVICE, 0)).delete()
        super().logout(request)

    def login(self, request: HttpRequest, user: Any) -> None:
        """A guest keeps their matches and careers on signing up or signing in."""
        guest = visitor(request)
        super().login(request, user)
        if guest is not None and guest.is_guest:
            accounts.adopt_guest(user, guest)
            request.session.pop(GUEST, None)
