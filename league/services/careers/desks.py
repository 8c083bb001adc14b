"""What a team's manager needs to see now, in any league, and the one thing to do next."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from cricket_engine.charts.grounds import character
from cricket_engine.competition import Row
from cricket_engine.words import ordinal
from league.models import Deal, Entry, Fixture, Injury, Season, SquadWindow, TeamSeason
from league.services.careers import board
from league.services.market import cycle, windows
from league.services.seasons import orders, selection
from league.services.stats import standings

_ROWS = 5
_CLEAR_GAP = 0.25  # of the league, between two squads' ranks


class Step(NamedTuple):
    label: str
    address: str


@dataclass
class Desk:
    entry: Entry
    season: Season
    step: Step
    table: list[tuple[TeamSeason, Row[int]]]
    last: Fixture | None
    offers: int
    coming: Fixture | None = None
    is_next: bool = False  # no earlier round is unplayed
    orders_close: datetime | None = None  # while that is still to come
    ground: str = ""
    chances: str = ""
    market: str = ""
    injuries: list[Injury] | None = None


def desk_for(entry: Entry, season: Season) -> Desk:
    own = season.fixtures.filter(Q(home=entry) | Q(away=entry)).for_listing()
    last = own.filter(status=Fixture.Status.FINISHED).order_by("number").last()
    offers = season.deals.filter(receiver=entry, status=Deal.Status.OFFERED).count()
    desk = Desk(entry, season, Step("See the season", season.get_absolute_url()), _around(entry, season), last, offers)
    if season.squads_pending:
        _add_market(desk, windows.window_of(season))
    elif coming := own.exclude(status=Fixture.Status.FINISHED).soonest_first().first():
        _add_fixture(desk, coming)
    if offers:
        desk.step = Step("Answer a trade offer", reverse("squad-deals", args=[season.pk]))
    return desk


def _add_market(desk: Desk, window: SquadWindow) -> None:
    preparing, what = window.status == SquadWindow.Status.PREPARING, cycle.describe(window)
    desk.market = f"The season begins with {what}." if preparing else f"{what.capitalize()} is under way."
    label = f"Prepare for the {window.method}" if preparing else f"Go to the {window.method}"
    desk.step = Step(label, reverse("squad-room", args=[window.pk]))


def _add_fixture(desk: Desk, coming: Fixture) -> None:
    season, entry, desk.coming = desk.season, desk.entry, coming
    desk.is_next = not season.fixtures.filter(round__lt=coming.round).exclude(status=Fixture.Status.FINISHED).exists()
    if coming.status == Fixture.Status.LIVE:
        desk.step = Step("Go to the match", reverse("play", args=[coming.match.pk]))
    elif not orders.are_closed(coming):
        desk.step = Step("Pick your side", reverse("orders", args=[entry.pk, coming.pk]))
        desk.orders_close = coming.orders_close
    if coming.sides is None:
        return
    ranking = board.strongest_first(season)
    ours, theirs = (ranking.index(side.pk) for side in sorted(coming.sides, key=lambda side: side != entry))
    gap = (theirs - ours) / len(ranking)
    verdict = "Evenly matched" if abs(gap) < _CLEAR_GAP else "You are favourites" if gap > 0 else "You are underdogs"
    desk.chances = f"{verdict}: your squad ranks {ordinal(ours + 1)}, and theirs {ordinal(theirs + 1)}."
    if season.year:
        ground, _ = selection.ground_of(coming)
        desk.ground = f"{ground.name}: {character(ground)}." if ground else ""
        desk.injuries = list(selection.injuries_for(coming, entry))


def _around(entry: Entry, season: Season) -> list[tuple[TeamSeason, Row[int]]]:
    for table in standings.tables_of(season):
        for place, (team, _) in enumerate(table.lines):
            if team.entry_id == entry.pk:
                first = max(0, min(place - _ROWS // 2, len(table.lines) - _ROWS))
                return table.lines[first : first + _ROWS]
    return []
