"""Finding a real season. A built-in one is read from the engine, and installed only when a league needs its teams."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.urls import reverse
from msgspec.structs import replace

from cricket_engine.charts import pack as engine
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.packs.folders import load_pack
from cricket_engine.past.seasons import RealSeason, unpack_season
from cricket_engine.play.registry import all_games
from cricket_engine.play.setup import GameInfo
from league import models
from league.errors import RefusedError
from league.models import Pack, Team
from league.models.accounts import Viewer
from league.services.packs import charts
from league.services.people import pack_access


@dataclass(frozen=True)
class Source:
    name: str
    user: Viewer | None = None
    stored: Pack | None = None  # if it is not built in

    @cached_property
    def packed(self) -> bytes:
        return bytes(self.stored.real_season.data) if self.stored else load_pack(self.name).real_season

    @property
    def real(self) -> RealSeason:
        return unpack_season(self.packed)

    @cached_property
    def pack(self) -> engine.Pack:
        if self.stored is None:
            return load_pack(self.name)
        teams = tuple(map(charts.engine_team, self.stored.teams.select_related("chart")))
        return replace(charts.pack_played_by(self.user, self.stored), teams=teams)

    @property
    def format(self) -> str:
        return (self.stored or past_packs()[self.name]).format

    @property
    def credit(self) -> str:
        return (self.stored or self.pack).credit

    @property
    def is_private(self) -> bool:
        return self.stored is not None and not self.stored.is_listed

    @property
    def games(self) -> list[GameInfo]:
        """Those that are played at its length."""
        every = (game.info for game in all_games().values())
        return [info for info in every if info.format(info.presets[0], None, self.format).key == self.format]

    def livery_for(self, name: str) -> str | None:
        return self._liveries.get(name)

    @cached_property
    def _liveries(self) -> dict[str, str]:
        teams = self.stored.teams.select_related("chart") if self.stored else ()
        return {team.name: charts.livery(team) for team in teams}

    def link(self, number: int) -> str:
        return reverse("real-match", args=[self.name, number])

    def teams(self) -> list[Team]:
        """As the site stores them, in the order of the real season's plan."""
        pack = self.stored or charts.install(self.name)
        teams = {team.name: team for team in pack.teams.select_related("pack", "chart")}
        if missing := [name for name in self.real.plan.teams if name not in teams]:
            raise RefusedError(f"{pack} no longer has a team called {missing[0]}, so its season cannot be played.")
        return [teams[name] for name in self.real.plan.teams]


def find(user: Viewer | None, name: str, number: int = 1) -> Source | None:
    """If there is one of this name, with a match of this number."""
    source = Source(name) if name in past_packs() else None
    if not source and (stored := pack_access.packs_for(user).filter(name=name, real_season__isnull=False).first()):
        source = Source(name, user, stored)
    return source if source and 1 <= number <= len(source.real.matches) else None


def name_of(pack: Pack) -> str | None:
    """Under which `find` has its real season, if it has one."""
    if not models.RealSeason.objects.filter(pack=pack).exists():
        return None
    return pack.name.removesuffix(charts.OURS) if pack.built_in else pack.name


def uploaded(user: Viewer | None) -> QuerySet[Pack]:
    return pack_access.packs_offered_to(user).filter(real_season__isnull=False).prefetch_related(None)
