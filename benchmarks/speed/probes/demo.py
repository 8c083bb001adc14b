"""The demo league, which is what every measure plays: ten teams, 74 T20s of Stumped! a season."""

from django.core.management import call_command

from league.models import League, Season, User
from league.services.leagues import demo, next_season
from league.services.seasons import simulation
from league.services.work import jobs


def prepare(living: bool = False) -> League:
    """As a first start leaves it, with one season played and the next scheduled, but with a commissioner."""
    call_command("migrate", verbosity=0)
    demo.prepare_site()
    League.objects.update(commissioner=User.objects.get_or_create(username="commissioner")[0], living=living)
    if not living:
        Season.objects.update(year=None)  # benchmarks.dynasties measures what living adds
    return League.objects.get()


def unplayed_season(league: League) -> Season:
    latest = league.seasons.latest("number")
    return next_season.schedule(league, with_market=False) if latest.status == Season.Status.FINISHED else latest


def play(season: Season) -> None:
    """As `serve`'s own worker does, job by job, until the last fixture is stored."""
    simulation.simulate_season(season.league.commissioner, season, "end")
    while jobs.run_next():
        pass
    season.refresh_from_db()
    assert season.status == Season.Status.FINISHED
