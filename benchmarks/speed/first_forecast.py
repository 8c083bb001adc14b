"""How long a new site takes to show its first win probability in each game, beside the time to learn those rules."""

from collections.abc import Iterator

from benchmarks.balance import Row
from benchmarks.speed.sites import at_most, inside, scratch_site
from cricket_engine.play.registry import all_games

MOST_OF_LEARNING = 0.05


def rows() -> Iterator[Row]:
    with scratch_site(LONGROOM_FORECASTS="on") as site:
        inside(site, "first_forecast.prepare")
        for key, game in all_games().items():
            ours, learning = inside(site, "first_forecast.measure", key)
            label = f"A new site's first forecast in {game.info.title}"
            yield at_most(label, ours, learning, "of learning its rules", times=MOST_OF_LEARNING)
