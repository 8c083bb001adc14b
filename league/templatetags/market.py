"""Filters for the squad pages."""

from django import template

from cricket_engine.competition.squads import price_text
from cricket_engine.competition.squads.money import CRORE
from league.templatetags.longroom import NEVER_BOWLS

register = template.Library()
register.filter("money", price_text)


@register.filter
def crore(lakh: int | None) -> str:
    """A bare number, for a field or a narrow column."""
    return "" if lakh is None else f"{lakh / CRORE:g}"


@register.filter
def batting_level(rating: int) -> int:
    """Out of 100, for a bar on which an ordinary batter reaches about two thirds."""
    return _level(rating, worst=-25, best=10)


@register.filter
def bowling_level(rating: int) -> int:
    return _level(rating, worst=NEVER_BOWLS, best=-8)


def _level(rating: int, worst: int, best: int) -> int:
    return min(100, max(3, round(100 * (rating - worst) / (best - worst))))
