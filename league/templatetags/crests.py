"""A team's crest: its letters on a shield of its colours. Failing those, both come from its name."""

import re
from functools import cache
from zlib import crc32

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cricket_engine.charts.teams import Team as ChartedTeam
from cricket_engine.packs.catalogue import catalogue
from cricket_engine.packs.folders import builtin_packs, load_pack
from league.models import Entry, Season, Team, TeamSeason
from league.models.liveries import livery_of, read_livery
from league.services.packs import charts

register = template.Library()
LEAST_CONTRAST = 4.5
_ROOM_FOR_LETTERS = 4
_SUBJECTS = ("match", "original", "source", "season", "league")  # in a page's context, the narrowest first
_ITS_YEAR = re.compile(r" (19|20)\d\d$")
_BLACK, _WHITE = "#000000", "#ffffff"


@register.simple_tag(takes_context=True)
def crest(context: template.Context, team: object, entry: Entry | int | None = None) -> SafeString:
    """For a team, or for the name of one in what the page is about.

    A result keeps a name that its team may since have lost to another, so give its `entry` too.
    """
    name = team.name if isinstance(team, ChartedTeam) else str(team)
    livery = _of_entry(context, entry) if entry else _livery(context, team)
    letters, colours = read_livery(livery or _built_in().get(_ITS_YEAR.sub("", name), ""))
    words = [word for word in name.split() if word[0].isalnum()] or ["?"]
    letters = letters or ("".join(word[0] for word in words[:3]) if len(words) > 1 else words[0][:3])
    style = f"background:{colours[0]};color:{lettering(colours)}" if colours else f"--hue:{crc32(name.encode()) % 360}"
    letters = letters.upper()
    wide = " wide" * (len(letters) + sum(map(letters.count, "MW")) / 2 > _ROOM_FOR_LETTERS)
    return format_html('<span class="crest{}" style="{}" aria-hidden="true">{}</span>', wide, style, letters)


def _of_entry(context: template.Context, entry: Entry | int) -> str:
    """As it was in the page's season, if it has one."""
    season, pk = context.get("of_season") or context.get("season"), entry if isinstance(entry, int) else entry.pk
    then = season.livery_for(pk) if isinstance(season, Season) else None
    return str(getattr(entry, "livery", "")) if then is None else then


def _livery(context: template.Context, team: object) -> str:
    """No crest costs a query of its own, so a chart is read only if it is in hand."""
    if isinstance(team, Entry | TeamSeason):
        return str(team.livery)
    if isinstance(team, Team):
        return charts.livery(team) if Team.chart.is_cached(team) else ""
    if isinstance(team, ChartedTeam):
        return livery_of(team)
    for subject in map(context.get, _SUBJECTS):
        if subject and hasattr(subject, "livery_for") and (found := subject.livery_for(str(team))) is not None:
            return str(found)
    return ""


@cache
def _built_in() -> dict[str, str]:
    todays = (team for name in builtin_packs() for team in load_pack(name).teams)
    return {team.name: livery_of(team) for team in (*catalogue().liveries, *todays)}


def lettering(colours: tuple[str, ...]) -> str:
    """The trim, if it can be read on the shirt. Black or white always can."""
    return next(one for one in (*colours[1:], _WHITE, _BLACK) if contrast(colours[0], one) >= LEAST_CONTRAST)


def contrast(one: str, other: str) -> float:
    """WCAG's ratio."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in bytes.fromhex(colour[1:])
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
