"""Season odds: worked out in the background once somebody looks, and from then on after every round."""

from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from cricket_engine.competition import Outcome
from cricket_engine.competition.season_odds import RUN_THROUGHS, Chance, Chances, RunThroughs
from league import live
from league.models import Fixture, Season, SeasonOdds, TeamSeason
from league.services.forecasts.pairings import Pairings
from league.services.seasons import selection
from league.services.stats import standings
from league.services.work import jobs

ODDS_VERSION = 1
Status = Literal["ready", "working", "waiting", "failed", "none"]


class _Document(msgspec.Struct):
    played: int
    run_throughs: int
    chances: dict[int, Chances]
    version: int = ODDS_VERSION


@dataclass(frozen=True)
class Odds:
    """While it is `working`, any chances are the previous ones. `waiting` is for an auction or draft."""

    status: Status
    played: int = 0  # the results that the chances take in
    run_throughs: int = 0
    chances: dict[int, Chances] = field(default_factory=dict)  # by entry
    failure: str = ""

    def favourites_first(self, season: Season) -> list[tuple[TeamSeason, Chances]]:
        teams = [(team, self.chances[team.entry_id]) for team in season.teams.all() if team.entry_id in self.chances]
        return sorted(teams, key=lambda one: (-one[1].title.share, -(one[1].playoffs or one[1].title).share))


class _OvertakenError(Exception):
    """Newer odds have been asked for."""


class _Position:
    """All that the odds depend on, read once."""

    def __init__(self, season: Season) -> None:
        league = season.league
        self.outcomes, self.docked = standings.outcomes_of(season), standings.docked_in(season)
        held = season.contracts.filter(current=True).values_list("entry", "player")
        squads = [list(held), list(season.players.values_list("card")), sorted(selection.long_absent(season))]
        facts = [ODDS_VERSION, standings.plan_text(season), sorted(self.outcomes.items()), sorted(self.docked.items())]
        rules = [league.game, league.format, league.rules, league.options, league.components_id, league.gender, squads]
        self.basis = sha256(msgspec.json.encode([facts, rules], order="deterministic")).hexdigest()


def odds_of(season: Season) -> Odds:
    """The latest odds. If they are out of date, new ones are asked for."""
    if not settings.FORECASTS:
        return Odds("none")
    if season.squads_pending:
        return Odds("waiting")
    position = _Position(season)
    if season.status == Season.Status.FINISHED:
        return _settled(season, position)
    stored = SeasonOdds.objects.filter(season=season).first() or SeasonOdds()
    if stored.asked_basis != position.basis and not _is_being_simulated(season):
        _ask(season, position)
    elif stored.failure:
        return Odds("failed", failure=stored.failure)
    if not stored.document:
        return Odds("working")
    document = msgspec.json.decode(stored.document, type=_Document)
    if stored.basis == position.basis:
        return Odds("ready", document.played, document.run_throughs, document.chances)
    # A correction may have undone what was certain.
    doubted = {entry: _without_certainty(chances) for entry, chances in document.chances.items()}
    return Odds("working", document.played, document.run_throughs, doubted)


def refresh_after_rounds() -> None:
    if not settings.FORECASTS:
        return
    finished = Count("season__fixtures", filter=Q(season__fixtures__status=Fixture.Status.FINISHED))
    watched = SeasonOdds.objects.filter(season__status=Season.Status.RUNNING).annotate(played=finished)
    for season_id in list(watched.exclude(played=F("asked_played")).values_list("pk", flat=True)):
        with jobs.carrying_on(f"ask for the odds of season {season_id}"):
            season = Season.objects.select_related("league").get(pk=season_id)
            if not _is_being_simulated(season):
                _ask(season, _Position(season))


def work_out(season_id: int) -> None:
    stored = SeasonOdds.objects.filter(season=season_id).select_related("season__league").first()
    if stored is None:
        return
    # Only the latest request is answered, so that a slow run cannot overwrite a newer one.
    still_wanted = SeasonOdds.objects.filter(season=season_id, asked_basis=stored.asked_basis)
    if stored.season.status == Season.Status.FINISHED:
        still_wanted.update(asked_basis="", asked_played=0)  # a correction may bring that very position back
        return
    with suppress(_OvertakenError):
        _answer(stored.season, still_wanted)


def _answer(season: Season, still_wanted: QuerySet[SeasonOdds]) -> None:
    def carry_on() -> None:
        jobs.give_way()
        if not still_wanted.exists():
            raise _OvertakenError
        jobs.keep_alive("season-odds", season.pk)

    def results(home: int, away: int) -> list[Outcome]:
        carry_on()  # a large league's pairings take far longer than its run-throughs
        return pairings.results(home, away)

    position, pairings = _Position(season), Pairings(season)
    pairings.forget_old_squads()
    runs = RunThroughs(
        standings.plan_of(season), position.outcomes, position.docked, results, pairings.on_neutral_ground
    )
    while runs.done < RUN_THROUGHS:
        carry_on()
        runs.run(RUN_THROUGHS // 10)
    played = len(position.outcomes)
    document = msgspec.json.encode(_Document(played, runs.done, runs.chances())).decode()
    with transaction.atomic():
        if still_wanted.update(
            document=document, basis=position.basis, asked_basis=position.basis, asked_played=played, failure=""
        ):
            live.publish("season", season.pk)


@transaction.atomic
def _ask(season: Season, position: _Position) -> None:
    SeasonOdds.objects.bulk_create([SeasonOdds(season=season)], ignore_conflicts=True)
    row = SeasonOdds.objects.filter(season=season)
    if row.exclude(asked_basis=position.basis).update(
        asked_basis=position.basis, asked_played=len(position.outcomes), failure=""
    ):
        jobs.enqueue("season-odds", [season.pk], season.league.commissioner_id)


def _is_being_simulated(season: Season) -> bool:
    return season.fixtures.filter(status=Fixture.Status.QUEUED).exists()


def _settled(season: Season, position: _Position) -> Odds:
    def none_to_play(home: int, away: int) -> list[Outcome]:
        return []

    runs = RunThroughs(standings.plan_of(season), position.outcomes, position.docked, none_to_play)
    runs.run(1)
    return Odds("ready", len(position.outcomes), 0, runs.chances())


def _without_certainty(chances: Chances) -> Chances:
    playoffs, top_two = (one and Chance(one.share) for one in (chances.playoffs, chances.top_two))
    return Chances(playoffs, top_two, Chance(chances.title.share))


def _show_failure(season_id: int, reason: str) -> None:
    SeasonOdds.objects.filter(season=season_id).update(failure=reason)
    live.publish("season", season_id)


ODDS_JOB = jobs.Kind(work_out, _show_failure, lane=jobs.Lane.LONG)
