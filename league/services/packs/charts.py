"""Charts and packs, between the engine's structs and the database."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, cast

import msgspec
from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils.text import slugify

from cricket_engine.charts import pack as engine_packs
from cricket_engine.charts import teams as engine
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.packs.folders import builtin_packs, load_pack
from cricket_engine.past.seasons import season_of
from cricket_engine.play.registry import all_games
from cricket_engine.scoring.record import Gender, TeamType
from league.models import (
    Chart,
    ComponentSet,
    League,
    Listing,
    Pack,
    PackComponents,
    Player,
    Rating,
    RealSeason,
    Team,
    User,
)
from league.models.accounts import Viewer
from league.models.liveries import livery_of
from league.services.people import access, quotas
from league.services.work.plain_sql import Repeated

_COMPONENT_SET = Repeated(lambda digest: ComponentSet.objects.filter(pk=digest).values_list("pk"), "digest")
REVISIONS_KEPT = 20  # of a team that is not the site's
OURS = "-built-in"  # ends the name of a built-in pack whose own was taken
_LISTING_COLUMNS = ("id", "name", "role", "keeper", "ratings")


class ChartLine(NamedTuple):
    """A player on a team's current chart."""

    team_id: int
    player_id: int
    place: int
    card: engine.Player


def engine_player(listing: Listing) -> engine.Player:
    """Fetch listings with their player and ratings first."""
    ratings = {one.rating_set: {"bat": one.bat, "bowl": one.bowl, **one.traits} for one in listing.ratings.all()}
    values = listing.player.key, listing.name, listing.role, listing.keeper, ratings
    return msgspec.convert(dict(zip(_LISTING_COLUMNS, values, strict=True)) | listing.traits, engine.Player)


def current_lines(team_ids: Collection[int]) -> list[ChartLine]:
    listings = Listing.objects.filter(chart__team__in=team_ids, chart__team__chart=F("chart"))
    listings = listings.select_related("player", "chart").prefetch_related("ratings").order_by("chart__team_id", "pk")
    return [
        ChartLine(team, listing.player_id, place, engine_player(listing))
        for team, own in groupby(listings, attrgetter("chart.team_id"))
        for place, listing in enumerate(own)
    ]


def latest_listing(player: Player, teams: QuerySet[Team]) -> Listing | None:
    """Among these teams: on a current chart, if there is one that has them."""
    listings = player.listings.filter(chart__team__in=teams).select_related("chart__team")
    return listings.filter(chart__team__chart=F("chart")).last() or listings.last()


def engine_team(team: Team) -> engine.Team:
    return charted_team(team.name, team.chart)


def charted_team(name: str, chart: Chart | None) -> engine.Team:
    players = tuple(map(engine_player, listings_of(chart.pk))) if chart else ()
    return msgspec.structs.replace(team_details(name, chart), players=players)


def team_details(name: str, chart: Chart | None) -> engine.Team:
    """Its ground, short name and colours, without its players."""
    return msgspec.convert({**(chart.traits if chart else {}), "name": name, "players": ()}, engine.Team)


def liveries(team_ids: Iterable[int]) -> dict[int, str]:
    """Those on these teams' current charts."""
    teams = Team.objects.filter(pk__in=team_ids).select_related("chart")
    return {team.pk: livery(team) for team in teams}


def livery(team: Team) -> str:
    return livery_of(team_details(team.name, team.chart))


def listings_of(chart_id: int | None) -> Iterable[Listing]:
    return Listing.objects.filter(chart=chart_id or 0).select_related("player").prefetch_related("ratings")


def engine_pack(pack: Pack) -> engine_packs.Pack:
    """A pack's format and components, without its teams."""
    return _with_components(pack, pack.components.all())


def pack_played_by(user: Viewer | None, pack: Pack) -> engine_packs.Pack:
    return _with_components(pack, _played_by(user, pack))


def pack_taken_by(user: Viewer, pack: Pack) -> engine_packs.Pack:
    """For a copy, which has the game's own components in place of any that are not this person's to take."""
    return _with_components(
        pack, [one for one in pack.components.all() if may_take_components(user, one.components_id)]
    )


def _with_components(pack: Pack, sets: Iterable[PackComponents]) -> engine_packs.Pack:
    components = {one.game: components_text(one.components_id) for one in sets}
    kind = cast(Gender, pack.gender), cast(TeamType, pack.team_type)
    return engine_packs.Pack(pack.name, pack.title, (), pack.format, pack.credit, (), components, *kind)


def _played_by(user: Viewer | None, pack: Pack) -> QuerySet[PackComponents]:
    """Everyone plays with the site's. What a person typed in does not go with their teams to anyone else."""
    is_the_sites = pack.owner_id is None and pack.visibility != Pack.Visibility.DELETED
    if is_the_sites or (user and user.is_authenticated and pack.owner_id == user.pk):
        return pack.components.all()
    return pack.components.exclude(components__in=private_components())


def league_pack(league: League) -> engine_packs.Pack:
    """The components that a league has taken as its own."""
    components = {league.game: components_text(league.components_id)} if league.components_id else {}
    kind = cast(Gender, league.gender), cast(TeamType, league.team_type)
    return engine_packs.Pack("", "", (), league.format, "", (), components, *kind)


def components_of(pack: Pack, game: str) -> str | None:
    """Their id, or None for the game's own."""
    return pack.components.filter(game=game).values_list("components", flat=True).first()


def components_played_by(user: Viewer | None, pack: Pack, game: str) -> str | None:
    return _played_by(user, pack).filter(game=game).values_list("components", flat=True).first()


def private_components() -> QuerySet[ComponentSet]:
    """Those that someone may have typed in from a printed game. They are for that person, and administrators."""
    return ComponentSet.objects.filter(shareable=False).exclude(pk__in=own_digests().values())


@cache
def own_digests() -> dict[str, str]:
    return {key: sha256(game.own_components().encode()).hexdigest() for key, game in all_games().items()}


def may_take_components(user: Viewer, digest: str | None) -> bool:
    if access.is_administrator(user) or not private_components().filter(pk=digest).exists():
        return True
    return PackComponents.objects.filter(components=digest, pack__owner=user.pk or 0).exists()


@lru_cache(maxsize=32)
def components_text(digest: str) -> str:
    return ComponentSet.objects.get(pk=digest).text


def component_set(text: str) -> str:
    """The id under which these components are stored."""
    digest = sha256(text.encode()).hexdigest()
    if not _COMPONENT_SET.rows(digest):
        ComponentSet.objects.bulk_create([ComponentSet(digest, text)], ignore_conflicts=True)
    return digest


@transaction.atomic
def store_pack(source: engine_packs.Pack, author: User | None = None, note: str = "", ours: bool = False) -> Pack:
    """Create or update the pack of this name. `ours` if this program made its components. The caller checks access."""
    facts = {name: getattr(source, name) for name in ("title", "format", "credit", "gender", "team_type")}
    pack, _ = Pack.objects.update_or_create(name=source.name, defaults=facts)
    for game, text in source.components.items():
        PackComponents.objects.update_or_create(pack=pack, game=game, defaults={"components_id": component_set(text)})
        if ours:
            ComponentSet.objects.filter(pk=component_set(text)).update(shareable=True)
    if source.real_season:
        real = {"year": season_of(source).year, "data": source.real_season}
        RealSeason.objects.update_or_create(pack=pack, defaults=real)
    store_teams(pack, source.teams, author, note)
    return pack


@transaction.atomic
def store_teams(pack: Pack, teams: Sequence[engine.Team], author: User | None = None, note: str = "") -> list[Chart]:
    """Give each team whose chart differs a new revision, and return those. The caller checks permission."""
    revised = []
    for source in with_pack_ids(pack, teams):
        team, _ = Team.objects.get_or_create(pack=pack, name=source.name)
        if engine_team(team) != source:
            revised.append(_revise(team, source, author, note))
    if pack.owner_id and revised:
        for chart in revised:
            chart.team.charts.filter(revision__lte=chart.revision - REVISIONS_KEPT).delete()
        forget_unlisted_players(pack)
        quotas.require_packs_to_fit(pack.owner)
    return revised


def forget_unlisted_players(pack: Pack) -> None:
    pack.players.filter(listings=None, in_leagues=None).delete()


def with_pack_ids(pack: Pack, teams: Sequence[engine.Team]) -> list[engine.Team]:
    """A chart's ids are unique within a team. In a pack, a player whose id another team has gets a longer one.

    One who has been on this team's chart before is that same player, whoever else has them meanwhile.
    """
    other_charts = pack.teams.exclude(name__in=[team.name for team in teams]).values("chart")
    elsewhere = set(Listing.objects.filter(chart__in=other_charts).values_list("player__key", flat=True))
    taken: set[str] = set()
    renamed = []
    for team in teams:
        before = Listing.objects.filter(chart__team__pack=pack, chart__team__name=team.name)
        players, barred = [], elsewhere.difference(before.values_list("player__key", flat=True))
        for player in team.players:
            key = player.id
            while key in taken or key in barred:
                key += f"-{slugify(team.name)[:20]}"
            taken.add(key)
            players.append(msgspec.structs.replace(player, id=key))
        renamed.append(msgspec.structs.replace(team, players=tuple(players)))
    return renamed


def person_of(key: str) -> str:
    """Cricsheet's ids are of real people, so one that `with_pack_ids` made longer is still the same person."""
    return key[:8] if re.match(r"[0-9a-f]{8}-", key) else key


def install_built_in_packs() -> None:
    """A past one is installed when it is first used, and from then on kept up to date."""
    used = {name.removesuffix(OURS) for name in Pack.objects.exclude(built_in="").values_list("name", flat=True)}
    for name in [*builtin_packs(), *(past for past in past_packs() if past in used)]:
        install(name)


def install(name: str) -> Pack:
    source = load_pack(name)
    digest = sha256(msgspec.json.encode(source)).hexdigest()
    if installed := Pack.objects.filter(name__in=(name, name + OURS), built_in=digest).first():
        return installed
    with transaction.atomic():
        # Someone may have made a pack of this name before there was a built-in one.
        if name in past_packs() and (
            Pack._base_manager.filter(Q(name=name, built_in="") | Q(~Q(built_in=""), name=name + OURS)).exists()
        ):
            source = msgspec.structs.replace(source, name=name + OURS)
        pack = store_pack(source, note="Built in", ours=True)
        pack.built_in = digest
        pack.save(update_fields=["built_in"])
    return pack


def _revise(team: Team, source: engine.Team, author: User | None, note: str) -> Chart:
    latest = team.charts.aggregate(latest=Max("revision"))["latest"] or 0
    traits = _beyond(source, ("name", "players"))
    team.chart = chart = Chart.objects.create(team=team, revision=latest + 1, author=author, note=note, traits=traits)
    team.save(update_fields=["chart"])
    people = [Player(pack_id=team.pack_id, key=player.id, name=player.name) for player in source.players]
    Player.objects.bulk_create(people, update_conflicts=True, unique_fields=["pack", "key"], update_fields=["name"])
    # Ids are read back, since an SQLite before 3.35 does not return them.
    ids = dict(Player.objects.filter(pack=team.pack_id, key__in=[one.key for one in people]).values_list("key", "pk"))
    Listing.objects.bulk_create(
        Listing(
            chart=chart,
            player_id=ids[player.id],
            name=player.name,
            role=player.role,
            keeper=player.keeper,
            traits=_beyond(player, _LISTING_COLUMNS),
        )
        for player in source.players
    )
    Rating.objects.bulk_create(
        Rating(listing_id=listing, rating_set=key, bat=one.bat, bowl=one.bowl, traits=_beyond(one, ("bat", "bowl")))
        for listing, player in zip(chart.listings.values_list("pk", flat=True), source.players, strict=True)
        for key, one in player.ratings.items()
    )
    return chart


def _beyond(struct: msgspec.Struct, columns: Sequence[str]) -> dict[str, Any]:
    return {key: value for key, value in msgspec.to_builtins(struct).items() if key not in columns}
