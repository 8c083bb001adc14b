"""Real seasons, replays beside them, take-overs and the daily chase."""

import datetime
from typing import Any, Literal

from msgspec import Struct
from rest_framework import serializers

from cricket_engine.past.finishes import Finish, finish_of_the_day
from cricket_engine.past.replays import Likelihoods
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.registry import DEFAULT_GAME
from league.models import Season, User
from league.services.past import comparison, daily, likelihoods
from league.services.past.comparison import Leader
from league.services.past.sources import Source
from league.services.seasons import real_life


class ReplaySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(default=DEFAULT_GAME, max_length=40)
    real_elevens = serializers.BooleanField(default=True, help_text="Each match's real elevens and toss.")
    manages = serializers.ListField(
        child=serializers.CharField(), default=list, max_length=64, help_text="The names of the teams that you run."
    )


class TakeOverSerializer(serializers.Serializer[Any]):
    at = serializers.CharField(help_text="The innings and the overs gone, such as `2:15.0`.")
    game = serializers.CharField(default="", max_length=40, help_text="By default the original's, or `stumped`.")
    opponent = serializers.CharField(default=DEFAULT_BOT, help_text="A bot's name, or friend, lobby or local.")
    side = serializers.ChoiceField(["batting", "bowling"], default="batting")


class RealSeasonTitle(Struct):
    name: str
    title: str
    format: str


class RealFixture(Struct):
    number: int
    name: str
    date: str | None
    teams: tuple[str, str]
    scores: tuple[str, str]
    result: str


class RealSeasonDetail(RealSeasonTitle):
    year: int
    credit: str
    champion: str | None
    teams: tuple[str, ...]
    games: list[str]  # that can replay it
    matches: list[RealFixture]


class GreatFinish(Struct):
    """Take it over at `real-seasons/{real_season}/matches/{match}/take-over/`, with its `at`."""

    real_season: str
    match: int
    at: str
    overs_left: int
    title: str
    task: str
    context: str


class TeamBesideLife(Struct):
    entry: int
    team: str
    place: int
    points: int
    real_place: int
    real_points: int


class ResultBesideLife(Struct):
    fixture: int
    result: str
    real_result: str
    changed: bool


class BesideRealLife(Struct):
    """Both as they stood after the same fixtures."""

    played: int
    tables: dict[str, list[TeamBesideLife]]
    results: list[ResultBesideLife]
    leaders: dict[str, list[Leader]]
    thousand_status: Literal["none", "working", "failed", "ready"]
    thousand: Likelihoods | None


class DailyPlace(Struct):
    place: int
    name: str
    result: str


class DailyChase(Struct):
    """`match`, `own` and `streak` are the caller's."""

    day: datetime.date
    task: str
    context: str
    finishers: int
    table: list[DailyPlace]
    match: int | None
    own: DailyPlace | None
    streak: int


def real_season_detail(source: Source) -> RealSeasonDetail:
    real, games = source.real, [info.key for info in source.games]
    matches = [
        RealFixture(number, one.name, one.date, one.teams, one.scores, one.result)
        for number, one in enumerate(real.matches, 1)
    ]
    title = source.name, real.title, source.format
    return RealSeasonDetail(*title, real.year, source.credit, real.champion, real.plan.teams, games, matches)


def great_finish(one: Finish) -> GreatFinish:
    return GreatFinish(one.pack, one.match, one.at, one.overs_left, one.title, one.task, one.context)


def beside_real_life(season: Season) -> BesideRealLife:
    life = real_life.of(season)
    compared, found = comparison.compare(season, life), likelihoods.stored(life.replay)
    tables = {
        stage: [
            TeamBesideLife(team.entry_id, team.name, ours.place, ours.points, real.place, real.points)
            for team, ours, real in lines
        ]
        for stage, lines in compared.tables.items()
    }
    results = [
        ResultBesideLife(one.fixture.pk, one.fixture.result, one.real.result, one.changed) for one in compared.results
    ]
    status: Any = "working" if likelihoods.is_under_way(season) else "failed" if life.replay.failure else "none"
    return BesideRealLife(compared.played, tables, results, compared.leaders, "ready" if found else status, found)


def daily_chase(user: User | None) -> DailyChase:
    day = daily.today()
    chase, made = finish_of_the_day(day), daily.try_of(user, day)
    places = [(one.user_id, DailyPlace(one.place, one.name, one.words)) for one in daily.table(day)]
    own = dict(places).get(made.user_id) if made else None
    table, match = [place for _, place in places[: daily.PLACES_SHOWN]], made.match_id if made else None
    return DailyChase(day, chase.task, chase.context, len(places), table, match, own, daily.streak(user, day))
