"""Where a competition stands: its tables, the sides that are now known, and its champion."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Generic

from msgspec import Struct

from cricket_engine.competition.fixtures import Fixture, Slot
from cricket_engine.competition.outcomes import Outcome
from cricket_engine.competition.plans import Key, Plan
from cricket_engine.competition.tables import Played, Row, make_table


class Progress(Struct, Generic[Key]):
    tables: dict[str, list[Row[Key]]] = {}  # by stage
    sides: dict[int, tuple[Key | None, Key | None]] = {}  # home and away of every fixture, by number
    through: dict[int, Key] = {}  # who went on from each knockout fixture that has an outcome
    finished: bool = False
    champion: Key | None = None  # None until it is finished, and after a drawn series
    runner_up: Key | None = None


def progress(
    plan: Plan[Key], outcomes: Mapping[int, Outcome], docked: Mapping[Key, int] | None = None
) -> Progress[Key]:
    """`outcomes` is by fixture number. One for a fixture whose sides are not both known counts for nothing.

    A place is known once every match of its table has an outcome. A knockout match with no winner goes to the side
    that finished higher or, where there was no table, to the better seed.
    """
    now: Progress[Key] = Progress()
    known = {Slot("entry", number): team for number, team in enumerate(plan.teams, 1)}
    for stage, teams in plan.tables.items():
        fixtures = [fixture for fixture in plan.fixtures if fixture.stage == stage]
        played = [
            Played(known[fixture.home], known[fixture.away], outcomes[fixture.number], fixture.number)
            for fixture in fixtures
            if fixture.number in outcomes
        ]
        now.tables[stage] = make_table(plan.competition, teams, played, docked, plan.seed)
        if len(played) == len(fixtures):
            known |= {Slot("place", row.place, stage): row.team for row in now.tables[stage]}

    precedence = _precedence(plan, now.tables)
    now.finished = True
    for fixture in plan.fixtures:
        home, away = now.sides[fixture.number] = known.get(fixture.home), known.get(fixture.away)
        outcome = outcomes.get(fixture.number)
        if home is None or away is None or outcome is None:
            now.finished = False
        elif fixture.knockout:
            side = int(precedence.index(away) < precedence.index(home)) if outcome.winner is None else outcome.winner
            known[fixture.winner], known[fixture.loser] = (away, home) if side else (home, away)
            now.through[fixture.number] = known[fixture.winner]
    if now.finished:
        now.champion, now.runner_up = _top_two(plan, plan.fixtures[-1], known, now.tables)
    return now


def _precedence(plan: Plan[Key], tables: dict[str, list[Row[Key]]]) -> list[Key]:
    """Every team, highest first. The same place in two groups is split by share of points, then net run rate."""

    def standing(row: Row[Key]) -> tuple[int, Fraction, Fraction]:
        return row.place, -row.points_share, -row.exact_net_run_rate

    rows = sorted((row for table in tables.values() for row in table), key=standing)
    return [row.team for row in rows] or list(plan.teams)


def _top_two(
    plan: Plan[Key], last: Fixture, known: dict[Slot, Key], tables: dict[str, list[Row[Key]]]
) -> tuple[Key | None, Key | None]:
    if last.knockout:
        return known[last.winner], known[last.loser]
    first, second, *_ = tables[last.stage]
    if plan.competition.kind == "series" and first.points == second.points:
        return None, None
    return first.team, second.team
