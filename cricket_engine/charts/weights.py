"""How much each place in a side counts in a game, so that bots can value players without knowing its rules."""

from msgspec import Struct

from cricket_engine.formats import RatingSet


class Weights(Struct, frozen=True):
    """What one point of rating is worth in each place. Only the proportions matter."""

    batting: tuple[float, ...]  # the best batter first
    bowling: tuple[float, ...]  # the best bowler first


# Each place's rough share of the balls, which is its weight wherever every ball reads both ratings.
SHARE_OF_BALLS: dict[RatingSet, Weights] = {
    "t20": Weights((17, 16, 15, 14, 12, 10, 7, 4, 3, 1, 1), (20, 20, 20, 20, 20)),
    "odi": Weights((15, 14, 14, 13, 12, 10, 8, 6, 4, 2, 2), (20, 20, 20, 20, 20)),
    "test": Weights((13, 13, 13, 12, 12, 11, 9, 7, 5, 3, 2), (24, 23, 22, 20, 11)),
}


def bowling_counts(times: float) -> dict[RatingSet, Weights]:
    """For a game in which a point of bowling is worth this many of batting; `benchmarks.squad_weights` measures it."""
    return {
        key: Weights(shares.batting, tuple(times * share for share in shares.bowling))
        for key, shares in SHARE_OF_BALLS.items()
    }
