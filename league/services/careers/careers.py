"""Starting a career, and Continue: playing on to the next thing that needs its manager."""

from typing import Literal

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from cricket_engine.competition import Competition
from cricket_engine.play.registry import DEFAULT_GAME, find_game
from league import live
from league.errors import RefusedError
from league.models import Career, Fixture, Match, Season, Team, User
from league.models.accounts import Viewer
from league.services.careers import board
from league.services.leagues import leagues, members, next_season, ready_made
from league.services.market import room, rooms
from league.services.people import quotas
from league.services.play import fixture_play
from league.services.seasons import seasons, simulation
from league.services.work import jobs

Until = Literal["next", "playoffs", "season"]
CHANNEL = JOB = "career"
MOST_TEAMS = 12
_BEFORE_THE_MARKET, _AFTER_THE_MARKET, _THE_END = -1, 0, 30_000


def careers_of(user: Viewer) -> QuerySet[Career]:
    return Career.objects.filter(league__commissioner=user.pk or 0, league__purge_at=None).select_related("league")


@transaction.atomic
def start(
    user: User, team: Team, game: str = DEFAULT_GAME, competition: str = "", difficulty: str = "normal"
) -> Career:
    """Against the other teams of its pack, in the ready-made league that suits them.

    A team that is alone in its pack meets some of the site's.
    """
    info, kind = find_game(game).info, ready_made.for_pack(team.pack.name)
    teams = list(team.pack.teams.exclude(pk=team.pk).select_related("pack")[: MOST_TEAMS - 1])
    teams = teams or ready_made.rivals_for(team.pack)
    teams = sorted([team, *teams], key=lambda one: one.name)
    shape = competition or (kind.competition if kind else leagues.USUAL_COMPETITION)
    league = leagues.create_league(
        user,
        "Your career",
        teams,
        Competition.of(shape, len(teams)),
        game=game,
        format=kind.format if kind and kind.format in info.formats else None,
        options=kind.options(info) if kind else None,
        living=True,
        public=False,
    )
    members.set_manager(user, league.entries.get(team=team), user)
    career = Career.objects.create(league=league, difficulty=difficulty)
    board.set_target(career, league.seasons.get())
    return career


@transaction.atomic
def play_on(career: Career, until: Until = "next") -> None:
    """Asking again while it is at work changes nothing."""
    seasons.lock_league(career.league)
    career.refresh_from_db()
    if career.busy:
        return
    season = career.league.seasons.latest("number")
    career.to_season, career.to_round = _destination(career, season, until)
    unplayed = season.fixtures.exclude(status=Fixture.Status.FINISHED).filter(round__lte=career.to_round)
    quotas.require_room_to_play(career.league, unplayed.count())
    career.failure = ""
    career.save()
    jobs.enqueue(JOB, [career.pk], career.league.commissioner_id, urgent=until == "next")
    live.publish(CHANNEL, career.pk)


def set_assistant(career: Career, runs_market: bool) -> None:
    Career.objects.filter(pk=career.pk).update(assistant_runs_market=runs_market)


def _destination(career: Career, season: Season, until: Until) -> tuple[int, int]:
    first = _first_unplayed(season)
    if first is None and career.seasons.filter(season=season, place=None).exists():
        return season.number, _THE_END  # it was finished at the table, and the board has yet to speak
    number = season.number + (first is None)
    if until == "season":
        return number, _THE_END
    if until == "playoffs":
        last = season.fixtures.filter(knockout=False).aggregate(last=Max("round"))["last"] or 0
        return number, max(last, first.round if first else 0)
    if first is None:
        return number, _AFTER_THE_MARKET if career.assistant_runs_market else _BEFORE_THE_MARKET
    return number, _AFTER_THE_MARKET if season.squads_pending else first.round


def _first_unplayed(season: Season) -> Fixture | None:
    return season.fixtures.exclude(status=Fixture.Status.FINISHED).order_by("round", "number").first()


def _work(career_id: int) -> None:
    """A round at a time, so that other people's work takes its turn between rounds."""
    career = Career.objects.filter(pk=career_id).exclude(to_season=None).select_related("league").first()
    if career is None:
        return
    more = not career.league.purge_at and _step(career) and _has_further_to_go(career)
    with transaction.atomic():
        if more:
            jobs.enqueue(JOB, [career_id], career.league.commissioner_id, urgent=career.to_round != _THE_END)
        else:
            Career.objects.filter(pk=career_id).update(to_season=None)
        live.publish(CHANNEL, career_id)


def _step(career: Career) -> bool:
    """Every part is safe to do again after a crash. False if the market is left for the manager."""
    league, season = career.league, career.league.seasons.latest("number")
    assert league.commissioner is not None
    if season.number < (career.to_season or 0):
        board.find_a_team(career, season)
        season = next_season.start(league.commissioner, league)
    if season.squads_pending:
        if career.to_round == _BEFORE_THE_MARKET:
            return False
        rooms.let_bots_finish(league.commissioner, season)
        jobs.withdraw(room.JOB, [season.pk])
        rooms.FINISH_JOB.run(season.pk)
        if (season := league.seasons.get(pk=season.pk)).squads_pending:
            raise RefusedError("The market was paused before it had finished.")
    board.set_target(career, season)
    if (first := _first_unplayed(season)) and _has_further_to_go(career):
        for fixture in season.fixtures.filter(round=first.round).exclude(status=Fixture.Status.FINISHED):
            _settle(fixture)
    if _first_unplayed(season) is None:
        board.judge(career, season)
    return True


def _has_further_to_go(career: Career) -> bool:
    """Beyond the round that was asked for, it goes on through any in which the manager has no match."""
    season, own = career.league.seasons.latest("number"), board.team_of(career)
    if (first := _first_unplayed(season)) is None:
        return False
    needed = season.fixtures.filter(Q(home=own) | Q(away=own), round=first.round).exclude(
        status=Fixture.Status.FINISHED
    )
    return first.round <= career.to_round or own is None or not needed.exists()


def _settle(fixture: Fixture) -> None:
    for match in Match.objects.filter(fixture=fixture, status=Match.Status.LIVE):
        if match.by_hand:
            raise RefusedError(f"{fixture} is being scored by hand. Finish it or void it first.")
        fixture_play.finish_by_bots(match.pk)
    Fixture.objects.filter(pk=fixture.pk, status__in=Fixture.OPEN).update(status=Fixture.Status.QUEUED, failure="")
    simulation.play_fixture(fixture.pk)


def _show_failure(career_id: int, reason: str) -> None:
    Career.objects.filter(pk=career_id).update(to_season=None, failure=reason)
    live.publish(CHANNEL, career_id)


CAREER_JOB = jobs.Kind(_work, _show_failure)
