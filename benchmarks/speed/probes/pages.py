"""Every route that answers a GET, timed by turns on a database with few seasons and on one with many."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from time import perf_counter, process_time
from typing import Any

from django.db import connection, connections
from django.db.models import Sum
from django.test import Client

from cricket_engine.errors import SquadError
from harness.walk import queries_run, routes
from league.models import Career, League, Season, Upload, User
from league.services.leagues import members, next_season
from league.services.market import deals, rooms
from league.services.play import challenges, friendlies, table_actions
from league.services.work import jobs
from longroom.environment import env

EXPORTS = "league.zip"  # it holds every season, by design
FEWEST_TURNS, MOST_TURNS = 3, 15
ALIKE = 1.15  # times that differ by more get more turns, to tell a real difference from a disturbance
PARAMETER = re.compile(r"\{(\w+)\}")


@dataclass
class Visit:
    """One database, with people to read its pages and values to try for each kind of parameter."""

    database: Any
    readers: list[Client]
    values: dict[str, list[object]]

    def requests(self, route: str) -> list[tuple[Client, str]]:
        kinds = [route.removeprefix("api/v1/") if name == "pk" else name for name in PARAMETER.findall(route)]
        options = [next((given for key, given in self.values.items() if kind.startswith(key)), []) for kind in kinds]
        addresses = ["/" + PARAMETER.sub("{}", route).format(*values) for values in product(*options)]
        return list(product(self.readers, addresses))

    def get(self, reader: Client, address: str) -> tuple[int, float, int]:
        """The status, the seconds, and the number of queries."""
        connections["default"] = self.database
        with queries_run() as queries:
            # SQLite works in this process, so its CPU time is the whole time, less what other programs took.
            clock = process_time if self.database.vendor == "sqlite" else perf_counter
            start = clock()
            reply = reader.get(address)
            reply.getvalue()
            return reply.status_code, clock() - start, len(queries)


def furnish() -> None:
    """What the routes need besides finished seasons: a new one, a manager, a deal, a live match and an upload."""
    league = League.objects.get()
    user, (own, other, *_) = league.commissioner, league.entries.all()
    rooms.let_bots_finish(user, next_season.start(user, league))
    jobs.run_all()
    season = league.seasons.latest("number")
    members.join(user, members.invite(user, league, own))
    members.invite(user, league, None)
    Career.objects.create(league=league)
    at_home = season.contracts.exclude(player__card__contains='"overseas":true')  # so that neither side passes its cap
    sides = (at_home.filter(entry=one).values_list("player__number", flat=True) for one in (own, other))
    for given, taken in product(*sides):
        with suppress(SquadError):  # a purse or a squad's balance may forbid it
            deals.offer(user, season, other.pk, [given], [taken])
            break
    match = challenges.start_friendly(user, friendlies.friendly_setup(league.game), "steady")
    table_actions.skip_to_first_ball(user, match)
    Upload.objects.create(kind="archive", owner=User.objects.create_superuser("administrator"), data=b"")
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it would have done by itself over the years


def measure(larger_url: str, only: str) -> dict[str, list[tuple[float, int]] | None]:
    """By route: a typical time and the number of queries, in this database and the larger; None if it has no page."""
    own = connections["default"]
    larger = type(own)(own.settings_dict | {"NAME": env.db_url_config(larger_url)["NAME"]}, "larger")
    visits = [_visit(own), _visit(larger)]
    readable = (route for route, methods in routes() if "get" in methods and not route.endswith(EXPORTS))
    chosen = (route for route in readable if re.search(only, route))
    return {route: _compare(visits, route) for route in chosen if not _only_takes_posts(visits[0], route)}


def _visit(database: Any) -> Visit:
    connections["default"] = database
    league = League.objects.get()
    user, coming = league.commissioner, league.seasons.latest("number")
    played, own = league.seasons.filter(status=Season.Status.FINISHED).latest("number"), user.entries.get()
    busiest = (
        league.careers.values("player__number").annotate(played=Sum("matches")).order_by("-played", "player__number")[0]
    )
    seasons, match = [played.pk, coming.pk], played.matches.earliest("pk")
    values: dict[str, list[object]] = {
        "league": [league.pk],
        "career": [league.pk],
        "season": seasons,
        "squad": seasons,
        "entr": [own.pk],
        "team": [own.team_id],
        "player": [league.pack.players.earliest("pk").pk],
        "number": [busiest["player__number"]],
        "match": [match.pk, user.seats.get().match_id],
        "fixture": [match.fixture_id, coming.fixtures.filter(home=own)[0].pk],
        "deal": [coming.deals.get().pk],
        "upload": [Upload.objects.get().pk],
        "key": [league.game, "cricket-the-game", "forfeit"],
        "game": [league.game],
        "name": [league.pack.name],
        "sheet": ["statistics"],
        "round_number": [1],
        "real_match": [1],
        "real": ["ashes-2023"],
        "code": [league.invitations.get(entry=None).code, "1-easy"],
    }
    return Visit(database, [_reader(user), _reader(User.objects.get(is_superuser=True))], values)


def _reader(user: User) -> Client:
    client = Client(HTTP_HOST="localhost")
    client.force_login(user)
    return client


def _only_takes_posts(visit: Visit, route: str) -> bool:
    address = "/" + PARAMETER.sub("1", route)
    connections["default"] = visit.database  # the other does not know this reader, and would sign them out
    return "/api/" not in address and visit.readers[0].options(address).status_code == 405


def _compare(visits: list[Visit], route: str) -> list[tuple[float, int]] | None:
    for requests in zip(*(visit.requests(route) for visit in visits), strict=True):
        if all(visit.get(*request)[0] == 200 for visit, request in zip(visits, requests, strict=True)):
            break
    else:
        return None
    turns: list[list[tuple[int, float, int]]] = []
    while True:
        turns.append([visit.get(*request) for visit, request in zip(visits, requests, strict=True)])
        assert {status for status, _, _ in turns[-1]} == {200}, (route, turns[-1])
        # The middle pair, since one side's best time can be a burst of speed that the other never got.
        middle = sorted(turns, key=lambda pair: pair[1][1] / pair[0][1])[len(turns) // 2]
        few, many = ((then[1], last[2]) for then, last in zip(middle, turns[-1], strict=True))
        alike = max(few[0], many[0]) < ALIKE * min(few[0], many[0])
        if len(turns) >= (FEWEST_TURNS if alike else MOST_TURNS):
            return [few, many]
