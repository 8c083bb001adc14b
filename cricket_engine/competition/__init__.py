"""Schedules, tables and brackets, as pure functions. Teams are known by the caller's own keys, never by name.

    plan = make_plan(Competition.of("ipl", 10), team_ids, seed)   # plan.fixtures, numbered from 1
    outcomes[fixture.number] = Outcome.of(record)
    now = progress(plan, outcomes)                                # now.tables, now.sides, now.champion

Competition, Plan and Outcome are msgspec Structs, and can be stored as JSON.
"""

from cricket_engine.competition.brackets import Progress, progress
from cricket_engine.competition.fixtures import Fixture, Slot
from cricket_engine.competition.outcomes import Outcome, Score
from cricket_engine.competition.plans import Plan, make_plan
from cricket_engine.competition.settings import KINDS, METRICS, PLAYOFFS, Competition, Points
from cricket_engine.competition.tables import Played, RateLine, Row, make_table

__all__ = [
    "KINDS",
    "METRICS",
    "PLAYOFFS",
    "Competition",
    "Fixture",
    "Outcome",
    "Plan",
    "Played",
    "Points",
    "Progress",
    "RateLine",
    "Row",
    "Score",
    "Slot",
    "make_plan",
    "make_table",
    "progress",
]
