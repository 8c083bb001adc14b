"""Tags and filters that every template has without loading them."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cache
from typing import Any

import msgspec
from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.db.models import Q
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from cricket_engine.charts.scale import batting_level, bowling_level
from cricket_engine.charts.teams import Player
from cricket_engine.play.registry import all_games, find_game
from cricket_engine.play.setup import GameInfo
from cricket_engine.scoring.overs import BALLS_PER_OVER, overs_text
from cricket_engine.words import ordinal, signed
from league.live import Watch
from league.models import Career, Entry, League
from league.services.people import access
from league.services.play import clocks

register = template.Library()
register.filter(ordinal)
register.filter(signed)
register.filter(batting_level)
register.filter(bowling_level)
register.filter("clock_label", clocks.label)
DASH = "–"
NEVER_BOWLS = 18


@register.simple_tag
def games() -> list[GameInfo]:
    return [game.info for game in all_games().values()]


@register.simple_tag
def site_sends_mail() -> bool:
    return bool(settings.MAIL_IS_SET_UP)


@register.filter
def game_title(key: str) -> str:
    return find_game(key).info.title


@register.filter
def game_template(info: GameInfo, name: str) -> list[str]:
    """For `include`: a game's own template of this name, or else the plain one."""
    return [f"games/{info.key}/{name}.html", f"games/plain/{name}.html"]


@register.simple_tag
def game_assets(info: GameInfo) -> SafeString:
    """A game's table.css and table.js, if it has them."""
    tags = {"css": '<link rel="stylesheet" href="{}">', "js": '<script type="module" src="{}"></script>'}
    paths = {kind: f"games/{info.key}/table.{kind}" for kind in tags}
    found = [[format_html(tags[kind], static(path))] for kind, path in paths.items() if _is_static(path)]
    return format_html_join("\n", "{}", found)


@register.simple_tag(takes_context=True)
def live(context: template.Context, watch: Watch | None, pushed: bool = False) -> str:
    """Attributes that make an element with an id replace itself when its channel changes."""
    if not watch:
        return ""
    viewer = context["request"].user.pk if "request" in context else None
    attributes = 'data-channel="{}" data-version="{}" data-stream="{}"'
    return format_html(attributes, watch.channel, watch.version, watch.stream(viewer or 0, bool(pushed)))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, *args: object) -> SafeString:
    url = reverse(name, args=args)
    current = format_html(' aria-current="{}"', "page") if url == context["request"].path else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def own_career(context: template.Context) -> int | None:
    """The viewer's career, on a page about its league or one of its matches."""
    league, match = context.get("league"), context.get("match")
    viewer = context["request"].user.pk if "request" in context else None
    if not (viewer and (league or getattr(match, "season_id", None))):
        return None
    within = Q(league=league.pk) if league else Q(league__seasons=getattr(match, "season_id", None))
    return Career.objects.filter(within, league__commissioner=viewer).values_list("pk", flat=True).first()


@register.simple_tag(takes_context=True)
def may_talk(context: template.Context, league: League | None) -> bool:
    """A career has nobody to talk to."""
    if not (league and "request" in context and access.is_member(context["request"].user, league)):
        return False
    return not Career.objects.filter(league=league).exists()


@register.simple_tag(takes_context=True)
def teams_run_in(context: template.Context, league: League) -> list[Entry]:
    """The viewer's, and first the one that they act for."""
    return list(league.entries.filter(manager=context["request"].user.pk or 0).order_by("-in_hand", "pk"))


@register.filter
def get(items: Any, key: Any) -> Any:
    """`items[key]` where the key is a variable; None if there is no such item."""
    if isinstance(items, Mapping):
        return items.get(key)
    return items[key] if items and isinstance(key, int) and key < len(items) else None


@register.filter
def after(value: object, words: str) -> str:
    """A detail that may be missing, with what leads up to it: ", bats left", or nothing."""
    return f"{words}{value}" if value else ""


@register.filter
def overs(balls: int, per_over: int = BALLS_PER_OVER) -> str:
    return overs_text(balls, per_over)


@register.filter
def when(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


@register.filter
def as_json(value: object) -> str:
    """For a data attribute."""
    return msgspec.json.encode(value).decode()


@register.filter
def bowling_rating(rating: int) -> str:
    """A dash for one who never bowls, whose high number would look like a good one."""
    return DASH if rating >= NEVER_BOWLS else signed(rating)


@register.filter
def bowling_shown(rating: int) -> str:
    return DASH if rating >= NEVER_BOWLS else str(bowling_level(rating))


@register.filter
def figure(number: float | str | None, places: int = 0) -> str:
    """A number, or a dash where there is none."""
    return f"{number:.{places}f}" if isinstance(number, int | float) else DASH


@register.simple_tag
def rate(runs: int, balls: int | None, per: int, places: int = 2) -> str:
    return figure(runs * per / balls if balls else None, places)


@cache
def _is_static(path: str) -> bool:
    return finders.find(path) is not None


@register.filter
def age_in(card: Player, year: int) -> int:
    return year - (card.born or year)
