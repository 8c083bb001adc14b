"""A friendly with nothing changed, and the table as its player first sees it at the first ball."""

from time import perf_counter

from django.core.management import call_command
from django.test import Client, override_settings

from cricket_engine.forecast import learn
from league.models import Forecaster, User
from league.services.packs import charts
from league.services.play import challenges, friendlies, table_actions


def prepare() -> None:
    call_command("migrate", verbosity=0)
    charts.install_built_in_packs()


def measure(game: str) -> tuple[float, float]:
    """The seconds of that whole page, in a process that has made no forecast, and of learning the same rules."""
    user, browser, setup = (
        User.objects.create(username=game),
        Client(HTTP_HOST="localhost"),
        friendlies.friendly_setup(game),
    )
    browser.force_login(user)
    match = challenges.start_friendly(user, setup, "steady")
    table_actions.skip_to_first_ball(user, match)
    table = f"/matches/{match.pk}/play/"
    with override_settings(FORECASTS=False):
        browser.get(table)  # so that loading the views and templates is not counted
    start = perf_counter()
    page = browser.get(table).text
    ours = perf_counter() - start
    assert "Forecast: " in page
    assert not Forecaster.objects.exists()

    start = perf_counter()
    learn(setup)
    return ours, perf_counter() - start
