"""A plan whose league matches come from someone's own fixture list."""

from collections.abc import Mapping, Sequence
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.competition.fixtures import Fixture, Slot
from cricket_engine.competition.plans import Key, Plan, make_plan
from cricket_engine.competition.settings import Playoffs
from cricket_engine.errors import SetupError
from cricket_engine.words import counted

_PLAYOFFS_OF_SIZE: dict[int, Playoffs] = {1: "final", 3: "semi-finals", 4: "ipl"}


class Listed(Struct, Generic[Key], frozen=True):
    home: Key
    away: Key
    round: str = ""  # as the list has it; a change starts a new round
    where: str = ""  # in the list, for messages


def listed_plan(plan: Plan[Key], listed: Sequence[Listed[Key]], playoffs: int, names: Mapping[Key, str]) -> Plan[Key]:
    """The same teams, with these matches and then that many playoff matches (0 keeps the plan's). Raises SetupError."""
    if not plan.tables:
        raise SetupError("A knockout is drawn from its seeds, so it takes no fixture list.")
    plan = _with_playoffs(plan, playoffs)
    if idle := [names[team] for team in plan.teams if not any(team in (one.home, one.away) for one in listed)]:
        raise SetupError(f"The list has no match for {', '.join(idle)}. Every team in the league needs one.")
    stage_of = {team: stage for stage, teams in plan.tables.items() for team in teams}
    fixtures: list[Fixture] = []
    busy: set[Key] = set()
    round_ = 0
    for number, one in enumerate(listed, 1):
        if stage_of[one.home] != stage_of[one.away]:
            raise SetupError(f"{names[one.home]} and {names[one.away]} are in different groups ({one.where}).")
        if number == 1 or one.round != listed[number - 2].round or busy & {one.home, one.away}:
            round_, busy = round_ + 1, set()
        busy |= {one.home, one.away}
        home, away = (Slot("entry", plan.teams.index(team) + 1) for team in (one.home, one.away))
        fixtures.append(Fixture(number, round_, stage_of[one.home], f"Match {number}", home, away))
    knockouts = [fixture for fixture in plan.fixtures if fixture.knockout]
    for fixture in knockouts:
        fixtures.append(_moved(fixture, len(listed) + 1 - knockouts[0].number, round_ + 1 - knockouts[0].round))
    return replace(plan, fixtures=tuple(fixtures))


def _with_playoffs(plan: Plan[Key], matches: int) -> Plan[Key]:
    planned = sum(fixture.knockout for fixture in plan.fixtures)
    if matches in (0, planned):
        return plan
    has = f"The list has {counted(matches, 'playoff fixture')}"
    if len(plan.tables) > 1:
        raise SetupError(f"{has}, and these groups lead to {planned}.")
    if matches not in _PLAYOFFS_OF_SIZE:
        raise SetupError(f"{has}. There can be 1 (a final), 3 (with semi-finals) or 4 (as in the IPL).")
    kind = "round-robin" if plan.competition.kind == "series" else plan.competition.kind
    return make_plan(replace(plan.competition, kind=kind, playoffs=_PLAYOFFS_OF_SIZE[matches]), plan.teams, plan.seed)


def _moved(fixture: Fixture, numbers: int, rounds: int) -> Fixture:
    home, away = (
        replace(slot, number=slot.number + numbers) if slot.source in ("winner", "loser") else slot
        for slot in (fixture.home, fixture.away)
    )
    return replace(fixture, number=fixture.number + numbers, round=fixture.round + rounds, home=home, away=away)
