"""Friendlies made from real cricket: playing on from a ball of another match, and teams of different years."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse
from msgspec.structs import asdict, replace

from cricket_engine.past.eras import with_its_year
from cricket_engine.past.stopping import Point
from cricket_engine.past.take_over import from_played, from_real, scorebook_of
from cricket_engine.play.registry import find_game, new_setup
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord
from league.errors import RefusedError
from league.models import Match, User
from league.models.accounts import Viewer
from league.services.matches import matches
from league.services.packs import charts
from league.services.past.sources import Source
from league.services.play import challenges, friendlies


@dataclass(frozen=True)
class Original:
    """A match that can be taken over. It is only ever read."""

    title: str
    link: str
    record: MatchRecord
    setup: Callable[[Point, str], Setup]  # in a game; raises SetupError if that cannot hold the position
    is_private: bool
    livery_for: Callable[[str], str | None]
    game: str = ""  # that it was played in


def real_match(source: Source, number: int) -> Original:
    real, link = source.real, source.link(number)
    record, title = scorebook_of(real, number), real.title_of(number)

    def setup(point: Point, game: str) -> Setup:
        return from_real(record, point, source.pack, game, occasion=real.match(number), title=title, origin=link)

    return Original(title, link, record, setup, source.is_private, source.livery_for)


def played_match(user: Viewer, match: Match) -> Original:
    """The caller has found it among those that this person may see."""
    if match.status != Match.Status.FINISHED:
        raise RefusedError("A match can be taken over only once it has finished.")
    record, played, link = matches.record_of(match), matches.setup_of(match), reverse("centre", args=[match.pk])
    if not record.innings:
        raise RefusedError("No ball was bowled in this match.")
    if not charts.may_take_components(user, match.components_id):
        played = replace(played, components=find_game(match.game).own_components())

    def setup(point: Point, game: str) -> Setup:
        return from_played(record, point, played, game, str(match), link)

    is_private = match.private or (match.season is not None and not match.season.league.public)
    return Original(str(match), link, record, setup, is_private, match.livery_for, match.game)


def start(user: User, original: Original, point: Point, game: str, opponent: str, seat: int) -> Match:
    """A friendly with dice of its own. If the original is private, so is it."""
    setup = original.setup(point, game)
    if original.is_private and opponent == challenges.LOBBY:
        raise RefusedError("Anyone can see the lobby, and the original is private. Send a friend a link instead.")
    setup = friendlies.PrivateSetup(**asdict(setup)) if original.is_private else setup
    return challenges.start_friendly(user, setup, opponent, seat=seat)


def meet(
    user: User, own: tuple[Source, str], other: tuple[Source, str], host: Source, game: str, opponent: str
) -> Match:
    """Each is a season and one of its teams. They play with the scoring of the `host` season."""
    home, away = (with_its_year(source.pack, name) for source, name in (own, other))
    info = find_game(game).info
    options = {key: value for key, value in host.real.options_for(info).items() if key == "overseas_cap"}
    setup = new_setup(game, home, away, format=host.format, options=options, pack=host.pack, league=True)
    return challenges.start_friendly(user, setup, opponent)
