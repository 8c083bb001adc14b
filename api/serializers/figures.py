from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet
from msgspec import Struct

from cricket_engine.charts.teams import Player
from league.models import CareerTotal, Contract, League, LeaguePlayer, SeasonTotal
from league.models.squads import read_card
from league.services.stats import statistics


class PlayerFigures(Struct):
    """`id` is the player's on scorecards. A rate is null where there is nothing to divide by."""

    id: str
    name: str
    matches: int
    innings: int
    runs: int
    balls: int
    highest: int
    average: float | None
    strike_rate: float | None
    balls_bowled: int
    conceded: int
    wickets: int
    economy: float | None
    catches: int
    awards: int
    stumpings: int
    born: int | None  # the year, in a living league
    number: int  # their id in the league's auctions, drafts and deals
    entries: list[int]  # the teams for which they made these figures


class LeagueCricketer(Struct):
    """`id` is the player's on scorecards, and `number` in the market. `entry` is their team in the latest season."""

    id: str
    number: int
    name: str
    entry: int | None
    price: int | None
    born: int | None
    last_year: int | None  # once they have retired
    card: Player


def cricketers(league: League, players: Iterable[LeaguePlayer]) -> list[LeagueCricketer]:
    held = Contract.objects.filter(season=league.seasons.last(), current=True)
    teams, prices = (dict(held.values_list("player", column)) for column in ("entry", "price"))
    return [
        LeagueCricketer(
            one.key,
            one.number,
            one.name,
            teams.get(one.pk),
            prices.get(one.pk),
            one.born,
            one.last_year,
            read_card(one.card),
        )
        for one in players
    ]


def player_figures(totals: QuerySet[CareerTotal] | QuerySet[SeasonTotal], ids: list[int]) -> list[PlayerFigures]:
    """Of these players, most runs first."""
    totals = totals.filter(player__in=ids)
    who = "player", "player__key", "player__name", "player__born", "player__number"
    players, entries = sorted(statistics.figures(totals, *who), key=lambda one: -one.runs), defaultdict(list)
    for player, entry in totals.order_by("entry").values_list("player", "entry"):
        entries[player].append(entry)
    return [
        PlayerFigures(
            id=one.of["player__key"],
            name=one.of["player__name"],
            born=one.of["player__born"],
            number=one.of["player__number"],
            entries=entries[one.of["player"]],
            **{name: getattr(one, name) for name in PlayerFigures.__struct_fields__[2:-3]},
        )
        for one in players
    ]
