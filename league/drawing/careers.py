"""Form and careers in pictures. The tables beside them on the page hold the same figures."""

from collections import Counter
from collections.abc import Iterable

from cricket_engine.charts.scale import batting_level, bowling_level
from cricket_engine.charts.teams import Rating
from cricket_engine.scoring.overs import overs_text
from cricket_engine.words import counted, ordinal
from league.drawing.plot import MARK_PIXELS, Axis, Figure, Plot
from league.services.history.careers import Appearance
from league.services.history.team_records import SeasonRecord
from league.services.stats.statistics import Figures

FEWEST_SLOTS = 8  # so that a bar or two are not as wide as the page
FEWEST_SEASONS = 2  # one alone shows nothing that its table does not
MOST_LABELLED = 12  # bars, which is all that a phone has room for
HEADROOM = 1.15


def latest_innings(appearances: list[Appearance]) -> Figure | None:
    batted = [line for line in appearances if line.batted][-MOST_LABELLED:]
    if not batted:
        return None
    plot = _form_plot(f"Latest scores: {', '.join(line.score for line in batted)}.", [line.runs for line in batted])
    for place, line in enumerate(batted, 1):
        plot.bar(place, line.runs, "home" if line.out else "home hollow", f"{line.score} against {line.against}")
        plot.note(place, line.runs, line.score)
    return Figure("latest-innings", "Latest innings", [plot], [], [("bar home", "Out"), ("bar home hollow", "Not out")])


def latest_spells(appearances: list[Appearance]) -> Figure | None:
    bowled = [line for line in appearances if line.balls_bowled][-MOST_LABELLED:]
    if not bowled:
        return None
    heights = [line.conceded * (1 + line.wickets / 12) for line in bowled]
    plot = _form_plot(f"Latest bowling: {', '.join(line.spell for line in bowled)}.", heights)
    for place, line in enumerate(bowled, 1):
        told = f"{line.spell} in {overs_text(line.balls_bowled)} overs against {line.against}"
        plot.bar(place, line.conceded, "away", told)
        for wicket in range(line.wickets):
            plot.mark(place, line.conceded, "wicket", told, lift=7 + wicket * MARK_PIXELS)
    key = [("bar away", "Runs conceded"), ("mark wicket", "Wicket")]
    return Figure("latest-spells", "Latest bowling", [plot], [], key)


def by_season(lines: list[Figures], noun: str, style: str) -> Figure | None:
    """`noun` is "run" or "wicket"."""
    totals: Counter[int] = Counter()
    for line in lines:
        totals[line.of["season__number"]] += getattr(line, f"{noun}s")
    if len(totals) < FEWEST_SEASONS or not totals.total():
        return None
    title = f"{noun.capitalize()}s by season"
    told = {number: f"Season {number}: {counted(total, noun)}" for number, total in totals.items()}
    y = Axis.counting(max(totals.values()) * HEADROOM, round_up=False)
    plot = Plot("; ".join(told.values()), _slots(totals, "Season"), y, style="medium")
    for place, (number, total) in enumerate(totals.items(), 1):
        plot.bar(place, total, style, told[number])
        plot.note(place, total, str(total))
    return Figure(f"{noun}s-by-season", title, [plot], [])


def ratings_by_year(ratings: dict[int, Rating], role: str) -> list[Figure]:
    figures = []
    levels = {
        "Batting": [batting_level(rating.bat) for rating in ratings.values()] * (role != "bowler"),
        "Bowling": [bowling_level(rating.bowl) for rating in ratings.values()] * (role in ("bowler", "all-rounder")),
    }
    for (craft, values), style in zip(levels.items(), ("home", "away"), strict=True):
        if len(values) < FEWEST_SEASONS:
            continue
        told = [f"{year}: {value}" for year, value in zip(ratings, values, strict=True)]
        x, y = _slots((f"{year % 100:02}" for year in ratings), "Year"), Axis(0, 110, {0: "0", 50: "50", 100: "100"})
        plot = Plot("; ".join(told), x, y, style="medium")
        plot.line(list(enumerate(values, 1)), style)
        for slot, value in enumerate(values, 1):
            plot.mark(slot, value, style, told[slot - 1])
            plot.note(slot, value, str(value), lift=8)
        figures.append(Figure(f"{craft.lower()}-rating", f"{craft} rating by year", [plot], []))
    return figures


def finishing_places(season_records: list[SeasonRecord]) -> Figure | None:
    placed = [(one, one.place) for one in season_records if one.place]
    if len(placed) < FEWEST_SEASONS:
        return None
    last = max(one.teams for one, _ in placed)
    y = Axis(last + 0.7, 0.5, {place: ordinal(place) for place in (1, (last + 1) // 2, last)})
    told = [f"{one.season}: {ordinal(place)}{f', {one.ending}' if one.ending else ''}" for one, place in placed]
    plot = Plot("; ".join(told), _slots((one.season.number for one, _ in placed), "Season"), y, style="medium")
    plot.line([(slot, place) for slot, (_, place) in enumerate(placed, 1)], "home")
    for slot, (one, place) in enumerate(placed, 1):
        plot.mark(slot, place, "away" if one.champions else "home", told[slot - 1], str(place))
        if one.champions:
            plot.note(slot, place, "★", lift=12)
    note = "★ marks a title." if any(one.champions for one, _ in placed) else ""
    return Figure("places", "Place in the table", [plot], [], note=note)


def _form_plot(description: str, heights: list[float] | list[int]) -> Plot:
    x = _slots([""] * len(heights), "Oldest to latest")
    return Plot(description, x, Axis.counting(max(*heights, 10) * HEADROOM, round_up=False), style="medium")


def _slots(labels: Iterable[object], title: str) -> Axis:
    named: dict[float, str] = dict(enumerate(map(str, labels), 1))
    return Axis(0.5, max(len(named), FEWEST_SLOTS) + 0.5, named, title)
