"""What a manager leaves for the room: players retained, ceilings, a wish list, and when a bot may act."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from cricket_engine.competition.squads import Market, Squad, Squads, bot_retains, price_text, retain
from cricket_engine.competition.squads.retention import bot_releases
from cricket_engine.errors import SquadError
from cricket_engine.play.randomness import derive_seed
from league.errors import RefusedError
from league.event_kinds import RetentionsDropped
from league.models import Deal, Entry, Event, Paddle, Season, SquadWindow
from league.models.accounts import Viewer
from league.services.market import answers, windows
from league.services.people import events
from league.services.seasons import seasons

AWAY_AFTER = timedelta(seconds=60)


def is_present(paddle: Paddle, now: datetime) -> bool:
    return paddle.seen_at is not None and now - paddle.seen_at < AWAY_AFTER


def managed(window: SquadWindow) -> dict[int, Paddle]:
    """The paddle of each team that has a manager, by entry. A team that lost its manager is a bot's again."""
    stored = {paddle.entry_id: paddle for paddle in Paddle.objects.filter(window=window.pk)}
    entries = windows.entries_of(window.season).exclude(manager=None).values_list("pk", flat=True)
    return {entry: stored.get(entry) or Paddle(window_id=window.pk, entry_id=entry) for entry in entries}


def empty_squads(window: SquadWindow, market: Market) -> Squads:
    purse = market.rules.purse if window.method == SquadWindow.Method.AUCTION else None
    return dict.fromkeys(market.teams, Squad((), purse))


def retained_squads(window: SquadWindow, market: Market) -> Squads:
    """Managers' own choices, and then a bot's for every other team."""
    squads, held = _chosen_retentions(window, market), windows.held_squads(window, market)
    decided = {entry for entry, paddle in managed(window).items() if paddle.retained is not None}
    for entry in market.teams:
        if entry not in decided:
            kept = bot_retains(market, squads, entry, held[entry].players, _seed(window))
            squads = retain(market, squads, entry, held[entry].players, kept)
    return squads


def advice(window: SquadWindow, market: Market, entry: int) -> dict[int, str]:
    """Whom a bot would let go from this team, each with the reason where it has one."""
    held = windows.held_squads(window, market)[entry].players
    kept = bot_retains(market, empty_squads(window, market), entry, held, _seed(window))
    reasons = bot_releases(market, entry, held, _seed(window)) if window.small else {}
    return {int(player): reasons.get(player, "") for player in held if player not in kept}


def drop_spoilt_retentions(window: SquadWindow, market: Market) -> None:
    """After a change of rules or pool, a choice that no longer holds is left to be made again, and its manager told."""
    squads, held = empty_squads(window, market), windows.held_squads(window, market)
    for entry, paddle in managed(window).items():
        try:
            squads = retain(market, squads, entry, held[entry].players, windows.engine_ids(paddle.retained or ()))
        except SquadError:
            if Paddle.objects.filter(pk=paddle.pk, retained__isnull=False).update(retained=None):
                events.record(None, window.season, RetentionsDropped(window.season.number), audience=paddle.entry)


def choose_retained(user: Viewer, season: Season, players: Sequence[int]) -> None:
    with _own_paddle(user, season) as (paddle, market):
        window, entry = paddle.window, paddle.entry_id
        if window.status != SquadWindow.Status.PREPARING:
            raise RefusedError(f"The {window.method} has begun, so it is too late to retain players.")
        drop_spoilt_retentions(window, market)
        held = windows.held_squads(window, market)[entry].players
        retain(market, _chosen_retentions(window, market), entry, held, windows.engine_ids(players))
        paddle.retained = list(players)


def instruct(
    user: Viewer,
    season: Season,
    *,
    ceilings: Mapping[int, int | None] | None = None,
    wishes: Sequence[int] | None = None,
    bot: str | None = None,
) -> None:
    """Change only what is given. A ceiling of None removes that player's."""
    with _own_paddle(user, season) as (paddle, market):
        for player, most in (ceilings or {}).items():
            if most is None:
                paddle.ceilings.pop(str(player), None)
                continue
            name = market.player(str(player)).name
            if not 0 <= most <= market.rules.purse:
                raise RefusedError(f"The ceiling for {name} must be from 0 to {price_text(market.rules.purse)}.")
            paddle.ceilings[str(player)] = most
        if wishes is not None:
            paddle.wishes = [int(market.player(player).id) for player in dict.fromkeys(windows.engine_ids(wishes))]
        paddle.bot = bot or paddle.bot


def move_wish(user: Viewer, season: Season, player: int, place: int | None) -> None:
    """Put a player at a place on the wish list, counting from 0, or with None off it, ceiling and all."""
    with _own_paddle(user, season) as (paddle, market):
        paddle.wishes = [other for other in paddle.wishes if other != player]
        if place is None:
            paddle.ceilings.pop(str(player), None)
        else:
            paddle.wishes.insert(place, int(market.player(str(player)).id))


def attend(user: Viewer, season: Season) -> None:
    """Note that a manager is in the room, so that it waits for them."""
    entry, now = windows.own_entry(user, season), timezone.now()
    if entry is None:
        return
    mine = Paddle.objects.filter(window=season.pk, entry=entry, seen_at__gt=now - AWAY_AFTER)
    if mine.filter(seen_at__gt=now - AWAY_AFTER / 6).exists() or mine.update(seen_at=now):
        return
    with transaction.atomic():
        if not windows.window_of(seasons.lock(season.pk)).settled:
            Paddle.objects.update_or_create(window_id=season.pk, entry=entry, defaults={"seen_at": now})
            windows.announce(season.pk)


def forget_manager(entry: Entry) -> None:
    """A team that changes hands loses its last manager's secret plans and unanswered offers."""
    Paddle.objects.filter(entry=entry).delete()
    Event.objects.filter(audience=entry).delete()
    offers = Deal.objects.filter(Q(proposer=entry) | Q(receiver=entry), status=Deal.Status.OFFERED)
    answers.lapse(offers, f"{entry} changed hands.")


def _seed(window: SquadWindow) -> str:
    return derive_seed(window.season.seed, "releases")


def _chosen_retentions(window: SquadWindow, market: Market) -> Squads:
    squads, held = empty_squads(window, market), windows.held_squads(window, market)
    for entry, paddle in managed(window).items():
        if paddle.retained:
            squads = retain(market, squads, entry, held[entry].players, windows.engine_ids(paddle.retained))
    return squads


@contextmanager
def _own_paddle(user: Viewer, season: Season) -> Iterator[tuple[Paddle, Market]]:
    entry = windows.require_entry(user, season)
    with transaction.atomic():
        window = windows.window_of(seasons.lock(season.pk))
        if window.settled:
            raise RefusedError(f"{season} has no auction or draft to come.")
        paddle, _ = Paddle.objects.get_or_create(window=window, entry=entry)
        paddle.window = window
        yield paddle, windows.market_of(window)
        paddle.save(update_fields=["retained", "ceilings", "wishes", "bot"])
        now = timezone.now()  # new instructions may call for a bid at once
        SquadWindow.objects.filter(pk=window.pk, status=SquadWindow.Status.OPEN, due_at__gt=now).update(due_at=now)
        windows.announce(season.pk)
