"""Deleting an account, and clearing away what guests have left. Other people's history stays whole."""

import re
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from cricket_engine.play.bots import DEFAULT_BOT
from league import live
from league.errors import RefusedError
from league.event_kinds import KINDS, Note
from league.models import Event, Job, League, Match, Message, Notice, Press, User
from league.services.leagues import deletion, members
from league.services.packs import owning
from league.services.people import access, notices
from league.services.play import live_matches
from league.services.talk import messages

FORMER = "A former member"
_AT_A_TIME = 20


def heir_to(league: League) -> User | None:
    """The manager who joined first, or else any other member."""
    others = User.objects.filter(memberships__league=league, is_active=True).exclude(pk=league.commissioner_id or 0)
    others = others.order_by("memberships")
    return others.filter(entries__league=league).first() or others.first()


def delete_account(user: User) -> None:
    """A step at a time, each of which leaves the site in order, so that it can be begun again if it is cut short."""
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        raise RefusedError("You are this site's only administrator. Make someone else one first.")
    for league in League.objects.filter(access.joined_by(user)):
        _leave(user, league)
    for match in (
        Match.objects.filter(seats__user=user).exclude(status=Match.Status.FINISHED).distinct().only("status", "season")
    ):
        _give_up_seat(user, match)
    owning.delete_packs_of(user)
    with transaction.atomic():
        messages.erase(user.messages.filter(kind=Message.Kind.MESSAGE))  # what they said as commissioner stands
        _forget_name(user)
        user.delete()


def clear_away() -> None:
    """A few of each at a time, so that no other write waits for it."""
    now = timezone.now()
    long_ago = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    for rows in Session.objects.filter(expire_date__lt=now), Press.objects.filter(expires__lt=now):
        if some := list(rows.values_list("pk", flat=True)[: 200 * _AT_A_TIME]):
            rows.filter(pk__in=some).delete()
    for match in _abandoned(Match.objects.alias(at=Coalesce("turn_since", "created")).filter(at__lt=long_ago)):
        match.delete()
    notices.forget_old_notices()
    given_up = Job.objects.filter(lane=Job.Lane.DELIVERIES, status=Job.Status.FAILED)
    given_up.filter(stalls_at__lt=now - timedelta(days=7)).delete()
    guests = User.objects.filter(is_guest=True).alias(seen=Coalesce("last_login", "date_joined"))
    for guest in guests.filter(seen__lt=long_ago - timedelta(days=1))[:_AT_A_TIME]:
        delete_account(guest)
    owning.clear_away()


def _abandoned(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Unfinished friendlies in which nobody with an account has a seat."""
    unfinished = matches.filter(season=None).exclude(status=Match.Status.FINISHED)
    return unfinished.exclude(seats__user__is_guest=False).only("pk")[:_AT_A_TIME]


@transaction.atomic
def _leave(user: User, league: League) -> None:
    for entry in league.entries.filter(manager=user):
        members.set_manager(user, entry, None)
    if league.commissioner_id != user.pk:
        return
    if league.purge_at is None and (heir := heir_to(league)):
        members.set_commissioner(user, league, heir)
        _hand_over_webhooks(user, league, heir)
    else:
        deletion.delete(user, league)
        deletion.delete_for_good(user, league.pk)


def _hand_over_webhooks(user: User, league: League, heir: User) -> None:
    """Switched off, since they may lead to somewhere of the leaver's own."""
    for webhook in league.webhooks.filter(owner=user):
        webhook.owner, webhook.stopped = heir, "The person who set it up has left the site."
        webhook.save(update_fields=["owner", "stopped"])
        notices.tell_of_stopped_webhook(heir, webhook)


@transaction.atomic
def _give_up_seat(user: User, match: Match) -> None:
    if match.status == Match.Status.LIVE and match.seats.exclude(user=user).exclude(user=None).exists():
        live_matches.change(match.pk, partial(_seat_a_bot, user))
    elif match.season_id is None:
        live.publish("match", match.pk)
        live.publish("lobby")
        match.delete()


def _seat_a_bot(user: User, table: live_matches.LiveMatch) -> None:
    for seat in table.seats:
        if seat.user_id == user.pk:
            seat.bot, seat.auto_until, table.changed = seat.bot or DEFAULT_BOT, "", not table.engine.finished


def _forget_name(user: User) -> None:
    announced = [f"event:{pk}" for pk in user.messages.values_list("event", flat=True)]
    notices.withdraw(Notice.objects.filter(Q(subject__in=announced) | Q(match__seats__user=user)))
    Event.objects.filter(actor=user).update(author=FORMER)
    if user.is_guest:
        return  # nothing names a guest
    name = re.compile(rf"(?<![\w.@+-]){re.escape(user.username)}(?![\w@+-]|\.\w)")
    kinds = [kind for kind, shape in KINDS.items() if shape.people] + [Note.kind]
    for event in Event.objects.filter(kind__in=kinds).iterator():
        fields = ("line",) if event.kind == Note.kind else event.happening.people
        changed = {key: name.sub(FORMER.lower(), event.data[key]) for key in fields if event.data.get(key)}
        if event.data | changed != event.data:
            Event.objects.filter(pk=event.pk).update(data=event.data | changed)
