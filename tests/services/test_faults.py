"""A season must finish unaided, with the results that an undisturbed run gives, whatever dies on the way."""

import shutil
import subprocess

import pytest

from tests.support.servers import Site, free_port, running, wait_until

SAME_AS_UNDISTURBED = """
from cricket_engine.play.match import simulate
from league.services import matches, squads
same = 0
for fixture in Fixture.objects.filter(season__number=2):
    undisturbed = simulate(squads.fixture_setup(fixture), squads.fixture_seed(fixture))
    same += matches.record_of(fixture.match).innings == undisturbed.innings
print(same, Match.objects.filter(season__number=2).count())"""


def begin_season(site):
    (owner,) = site.add_users("owner", administrator=True)
    for _ in range(2):
        assert owner.post("seasons/2/simulate/", json={"until": "end"}).status_code == 202


def played(site):
    return site.api().get("matches/", params={"season": 2, "page_size": 1}).json()["count"]


def wait_for_mid_season(site):
    assert wait_until(lambda: played(site), what="the first result") < 74


def assert_it_finishes(site):
    wait_until(lambda: site.api().get("seasons/2/").json()["status"] == "finished", 180, "the end of the season")
    assert site.shell(SAME_AS_UNDISTURBED) == "74 74"


def test_serve_is_killed_in_mid_season(site):
    begin_season(site)
    wait_for_mid_season(site)
    site.restart()
    assert_it_finishes(site)


def test_a_worker_is_killed_in_mid_season(full_site):
    begin_season(full_site)
    full_site.start_beat()
    worker = full_site.start_worker()
    wait_for_mid_season(full_site)
    full_site.kill(worker)
    assert played(full_site) < 74
    full_site.start_worker()
    assert_it_finishes(full_site)


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server, to start one of its own")
def test_redis_is_down_when_the_season_is_asked_for_and_comes_back_empty(postgres_url, tmp_path):
    port = free_port()
    command = ["redis-server", "--port", str(port), "--bind", "127.0.0.1", "--save", "", "--dir", str(tmp_path)]
    with running(Site(tmp_path / "site", DATABASE_URL=postgres_url, REDIS_URL=f"redis://127.0.0.1:{port}/0")) as site:
        site.start_beat()
        site.start_worker()
        begin_season(site)
        assert played(site) == 0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as broker:
            try:
                assert_it_finishes(site)
            finally:
                broker.kill()
