"""The demo league, living, with many seasons behind it."""

from benchmarks.speed.probes import demo
from harness.dynasty import play_a_season
from league.models import League, Season


def play_until(seasons: int) -> None:
    """Each with its close season and market, so that players retire and every table grows as it really would."""
    league = demo.prepare(living=True)
    while Season.objects.filter(status=Season.Status.FINISHED).count() < seasons:
        assert play_a_season(League.objects.get(pk=league.pk)).status == Season.Status.FINISHED
