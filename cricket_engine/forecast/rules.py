"""What a model depends on, and how near one set of rules is to another."""

from functools import lru_cache
from hashlib import sha256

from msgspec import Struct

from cricket_engine.forecast.strength import STRANGERS
from cricket_engine.formats import RatingSet, parse_format
from cricket_engine.play.registry import find_game
from cricket_engine.play.setup import OptionValue, Setup


class Rules(Struct, frozen=True):
    """Matches with the same rules share a model."""

    game: str
    format: str
    preset: str
    options: dict[str, OptionValue]
    components: str  # a digest of those in play
    rules_version: int

    @classmethod
    def of(cls, setup: Setup) -> "Rules":
        bare = bare_setup(setup)
        digest = _digest(bare.game, bare.components, parse_format(bare.format).rating_set)
        return cls(bare.game, bare.format, bare.rules, bare.options, digest, bare.rules_version)

    def distance_to(self, other: "Rules") -> tuple[int, ...]:
        """In order of what matters. A model of a longer innings has seen a shorter one, as its own end."""
        ours, theirs = parse_format(self.format), parse_format(other.format)
        longer_by = (theirs.overs or 0) * theirs.balls_per_over - (ours.overs or 0) * ours.balls_per_over
        return (
            ours.rating_set != theirs.rating_set,
            self.components != other.components,
            longer_by < 0,
            abs(longer_by),
            sum(value != other.options.get(key) for key, value in self.options.items()),
        )


def bare_setup(setup: Setup) -> Setup:
    """With no teams, orders or venue. Cards that are drawn by hand fall as any others do."""
    info = find_game(setup.game).info
    usual = info.all_options(info.preset(setup.rules), {}, league=False)
    # The cap settles only who is picked, and a forecast is told that.
    chosen = {key: value for key, value in setup.options.items() if key not in (info.companion, "overseas_cap")}
    teams = STRANGERS.teams
    return Setup(setup.game, setup.format, setup.rules, usual | chosen, teams, setup.components, info.rules_version)


@lru_cache(maxsize=32)
def _digest(game: str, components: str, rating_set: RatingSet) -> str:
    return sha256(find_game(game).components_in_play(components, rating_set).encode()).hexdigest()
