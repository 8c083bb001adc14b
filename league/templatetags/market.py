"""Filters for the squad pages."""

from django import template

from cricket_engine.charts.scale import FOR_EACH_POINT
from cricket_engine.charts.selection import ELEVEN
from cricket_engine.competition.squads import price_text
from cricket_engine.competition.squads.money import CRORE
from cricket_engine.words import counted
from league.services.market.shapes import PoolPlayer

register = template.Library()
register.filter("money", price_text)


@register.filter
def crore(lakh: int | None) -> str:
    """A bare number, for a field or a narrow column."""
    return "" if lakh is None else f"{lakh / CRORE:g}"


@register.filter
def last_season(player: PoolPlayer) -> str:
    """Such as "14 matches, 412 runs (SR 148), 3 wickets (econ 8.2)". It leaves out what the player hardly did."""
    line = player.last_season
    if line is None:
        return ""
    parts = ["1 match" if line.matches == 1 else f"{line.matches} matches"]
    if not player.bowler or line.runs >= 5 * line.matches:
        parts.append(counted(line.runs, "run") + (f" (SR {100 * line.runs / line.balls:.0f})" if line.balls else ""))
    if player.bowler or line.wickets:
        economy = f" (econ {6 * line.conceded / line.balls_bowled:.1f})" if line.balls_bowled else ""
        parts.append(counted(line.wickets, "wicket") + economy)
    return ", ".join(parts)


@register.filter
def in_levels(points: float) -> str:
    """Shared among an eleven."""
    return f"{max(0.1, points * FOR_EACH_POINT / ELEVEN):.1f}"
