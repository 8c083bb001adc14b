"""Bringing a league to life, and its players from one year to the next."""

from itertools import count
from statistics import fmean
from typing import cast

import msgspec
from django.db.models import Max, Sum

from cricket_engine.competition.careers import ageing
from cricket_engine.competition.careers.ageing import Career
from cricket_engine.competition.careers.close_season import Member, World, close_season
from cricket_engine.formats import RatingSet, parse_format
from cricket_engine.play.randomness import Dice, derive_seed
from cricket_engine.scoring.record import Gender
from cricket_engine.words import listed
from league.event_kinds import Happening, NewcomersArrived, PlayerRetired
from league.models import Contract, League, LeaguePlayer, Season
from league.models.squads import read_card
from league.services.seasons import rosters
from league.services.stats import honours, statistics

# A career worth so many of a leading player's seasons enters the hall of fame: the year's best, and any other.
SEASONS_FOR_THE_BEST, SEASONS_FOR_ANY = 5.5, 9
_FEWEST_MATCHES_FOR_NEWS = 10
_PROSPECTS, _YOUNG = 3, 25


def begin_careers(season: Season) -> None:
    """Give an age and a hidden ceiling to everyone who has none."""
    rating_set, players = parse_format(season.league.format).rating_set, list(season.league.players.filter(room=None))
    cards = [read_card(player.card) for player in players]
    most = max((card.rating(rating_set).matches for card in cards), default=0)
    for player, card in zip(players, cards, strict=True):
        experience = card.rating(rating_set).matches / most if most else 0.5
        dice, player.chart_card = Dice.named(season.seed, "begin", card.id), player.chart_card or player.card
        _take(player, ageing.begin_career(card, season.year or 0, experience, dice))
    _save(players)


def a_year_on(ended: Season, year: int) -> tuple[list[Happening], dict[int, int]]:
    """Returns the news, and by each newcomer's number the entry that has lost the player whom they replace."""
    league = ended.league
    begin_careers(ended)
    players = list(league.players.exclude(pk__in=rosters.departed(league)))
    teams = dict(ended.contracts.filter(current=True).values_list("player", "entry"))
    played = dict(ended.totals.order_by().values_list("player").annotate(Sum("matches")))
    fixtures_each = 2 * ended.fixtures.count() / ended.teams.count()
    members = [
        Member(_career(one), played.get(one.pk, 0), played.get(one.pk, 0) / fixtures_each, one.pk in teams)
        for one in players
    ]
    turnover = close_season(members, _world(league), year, derive_seed(ended.seed, "close season"))
    for place, career in turnover.staying.items():
        _take(players[place], career)
    gone = [players[place] for place in (*turnover.retired, *turnover.faded)]
    for player in gone:
        player.last_year = ended.year
    news = _farewells(ended, gone, year)
    _save(players)

    numbers, newcomers, vacancies = count(1 + league.players.aggregate(last=Max("number"))["last"]), [], {}
    for career, replaces in turnover.newcomers:
        newcomers.append(_take(LeaguePlayer(league=league, number=next(numbers), key=career.card.id), career))
        if replaces is not None and players[replaces].pk in teams:
            vacancies[newcomers[-1].number] = teams[players[replaces].pk]
    LeaguePlayer.objects.bulk_create(newcomers)
    if newcomers:
        rating_set = parse_format(league.format).rating_set
        liked = sorted(
            (career for career, _ in turnover.newcomers),
            key=lambda one: (one.age(year) > _YOUNG, -_promise(one, rating_set)),
        )
        prospects = [f"{one.card.name} ({one.card.role}, {one.age(year)})" for one in liked[:_PROSPECTS]]
        news.append(NewcomersArrived(year, len(newcomers), listed(prospects)))
    return news, vacancies


def fill_vacancies(season: Season, vacancies: dict[int, int]) -> None:
    """Where there is no market, each newcomer joins the team that had the player whom they replace."""
    playing = set(season.teams.values_list("entry", flat=True))
    Contract.objects.bulk_create(
        Contract(season=season, entry_id=vacancies[number], player_id=pk, how=Contract.How.SIGNED)
        for number, pk in season.league.players.filter(number__in=vacancies).values_list("number", "pk")
        if vacancies[number] in playing
    )


def _world(league: League) -> World:
    charted = list(league.players.exclude(chart_card="").values_list("chart_card", "listed_by"))
    moulds = [read_card(card) for card, _ in charted]
    names = {*league.players.values_list("name", flat=True), *(card.full_name or card.name for card in moulds)}
    return World(
        moulds=moulds,
        mould_teams=len({team for _, team in charted if team}) or 1,
        teams=league.entries.filter(withdrawn=False).count(),
        rating_set=parse_format(league.format).rating_set,
        gender=cast(Gender, league.gender),
        nations=league.team_type == "international",
        names=frozenset(name.lower() for name in names),
    )


def _farewells(ended: Season, gone: list[LeaguePlayer], year: int) -> list[Happening]:
    leading = sorted(map(honours.worth, statistics.figures(ended.totals.all(), "player")))[-10:]
    a_season = fmean(leading or [0])
    by_id, news = {player.pk: player for player in gone}, list[Happening]()
    careers = statistics.figures(ended.league.careers.filter(player__in=by_id), "player")
    best = max(map(honours.worth, careers), default=0)
    for line in sorted(careers, key=honours.worth):
        player = by_id[line.of["player"]]
        player.famous = enters_the_hall(honours.worth(line), best, a_season)
        if line.matches >= _FEWEST_MATCHES_FOR_NEWS * min(3, ended.number) or player.famous:
            age = year - (player.born or year)
            news.append(PlayerRetired(player.name, age, line.matches, line.runs, line.wickets, player.famous))
    return news


def enters_the_hall(career: float, best_of_the_year: float, leading_season: float) -> bool:
    return career >= leading_season * (SEASONS_FOR_THE_BEST if career == best_of_the_year else SEASONS_FOR_ANY) > 0


def _promise(career: Career, rating_set: RatingSet) -> float:
    """From what is public."""
    rating = career.card.rating(rating_set)
    return max(rating.bat, -rating.bowl * ageing.POINTS_FOR_ONE_OF_BOWLING) + career.scouted


def _career(player: LeaguePlayer) -> Career:
    return Career(read_card(player.card), player.room or 0, player.scouted or 0)


def _take(player: LeaguePlayer, career: Career) -> LeaguePlayer:
    player.card, player.name = msgspec.json.encode(career.card).decode(), career.card.name
    player.born, player.room, player.scouted = career.card.born, career.room, career.scouted
    return player


def _save(players: list[LeaguePlayer]) -> None:
    changing = ["card", "chart_card", "born", "room", "scouted", "last_year", "famous"]
    LeaguePlayer.objects.bulk_create(players, update_conflicts=True, unique_fields=["id"], update_fields=changing)
