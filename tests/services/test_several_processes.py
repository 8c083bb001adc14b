"""One site from several web processes: those of one `serve`, and two `serve`s that share nothing but the servers."""

import json
import os
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle, islice

import httpx
import psutil
import pytest

from harness.databases import query
from harness.servers import Site, running, running_in_full, wait_until
from league import limits

KEY = {"LONGROOM_SECRET_KEY": "the same on both machines"}


def another_machine(site, folder, **environment):
    shared = {name: site.environment[name] for name in ("DATABASE_URL", "REDIS_URL", "LONGROOM_QUEUE")}
    return Site(folder, **shared, **environment)


def tables_on(stream):
    events = (json.loads(line.removeprefix("data: ")) for line in stream.iter_lines() if line.startswith("data:"))
    return (int(re.findall(r'data-seq="(\d+)"', event["html"])[0]) for event in events)


def test_two_machines_share_sign_ins_moves_watchers_limits_and_clocks(seeded_postgres, tmp_path):
    with ExitStack() as stack:
        one = stack.enter_context(running_in_full(seeded_postgres, tmp_path / "one", **KEY))
        other = stack.enter_context(running(another_machine(one, tmp_path / "other", **KEY)))
        one.start_beat()
        ann, bob = one.add_users("ann", "bob")
        ann_there, bob = (other.api(api.headers["Authorization"].split()[1]) for api in (ann, bob))
        visitor = httpx.Client(base_url=other.url, trust_env=False, timeout=60)
        assert httpx.get(f"{other.url}/account/", cookies=one.signed_in("ann").cookies).status_code == 200

        # A move that reaches both at once is made once, and a page that one drew hears of it from the other.
        match = ann.post("matches/", json={"game": "stumped", "opponent": "local"}).json()["id"]
        page = httpx.get(f"{one.url}/matches/{match}/play/", trust_env=False).text
        with visitor.stream("GET", re.findall(r'data-stream="([^"]+)"', page)[0]) as stream:
            assert stream.headers["Content-Encoding"] == "gzip"
            tables = tables_on(stream)
            assert next(tables) == 0
            for seq in range(6):
                move = {"seq": seq, "move": ann.get(f"matches/{match}/state/").json()["decision"]["default"]}
                with ThreadPoolExecutor() as hands:
                    sent = [hands.submit(api.post, f"matches/{match}/moves/", json=move) for api in (ann, ann_there)]
                assert [reply.result().json()["seq"] for reply in sent] == [seq + 1] * 2
                assert next(tables) == seq + 1

        # Guesses at a password count together, wherever they land.
        token = visitor.get("/accounts/login/").cookies["csrftoken"]
        guess = {"login": "nobody", "password": "", "csrfmiddlewaretoken": token}
        sites = [one, other] * (limits.WRONG_PASSWORDS.most // 2 + 1)
        answers = [visitor.post(f"{site.url}/accounts/login/", data=guess).status_code for site in sites]
        assert answers == [200] * limits.WRONG_PASSWORDS.most + [429] * 2

        # The site is up while either is, so a clock runs on, and runs out once.
        offer = ann.post("matches/", json={"game": "stumped", "opponent": "lobby", "move_seconds": 20}).json()["id"]
        state = bob.post(f"matches/{offer}/accept/", json={}).json()
        one.kill(one.server)
        query(one.database, "UPDATE league_match SET deadline = deadline - interval '13 s' WHERE id = %s", offer)
        deadline = bob.get(f"matches/{offer}/state/").json()["deadline"]

        def has_run_out():
            now = bob.get(f"matches/{offer}/state/").json()
            assert now["seq"] > state["seq"] or now["deadline"] == deadline is not None
            return now["seq"] > state["seq"]

        wait_until(has_run_out, 30, "the clock's move")
        assert query(one.database, "SELECT maker FROM league_move WHERE match_id = %s", offer) == ["clock"]

        stranger = another_machine(one, tmp_path / "stranger")
        stack.callback(stranger.close)
        assert stranger.spawn("longroom", "serve", "--port", "0").wait(60) == 1
        assert "the same LONGROOM_SECRET_KEY" in stranger.log
    assert "Traceback" not in one.log + other.log


@pytest.mark.slow
def test_two_machines_that_start_together_seed_one_demo(postgres_url, tmp_path):
    sites = [Site(tmp_path / name, DATABASE_URL=postgres_url, **KEY) for name in ("one", "other")]
    with ExitStack() as stack, ThreadPoolExecutor() as starters:
        list(starters.map(stack.enter_context, map(running, sites)))
        assert [site.api().get("leagues/").json()["count"] for site in sites] == [1, 1]


def test_a_web_process_that_dies_is_replaced_and_none_outlives_serve(site):
    def replaced():
        now = site.web_processes()
        return len(now) == len(first) and first[0] not in now

    first = site.web_processes()
    assert len(first) == min(len(psutil.Process().cpu_affinity()), 4)
    first[0].kill()
    wait_until(replaced, what="a new web process")
    assert site.api().get("leagues/").status_code == 200

    children = psutil.Process(site.server.pid).children()
    site.server.kill()
    wait_until(lambda: all(map(has_ended, children)), 20, "the end of its processes")
    socket.create_server(("127.0.0.1", site.port)).close()


def test_it_stops_quietly_however_often_it_is_told(site):
    assert site.api().get("leagues/").status_code == 200
    children = psutil.Process(site.server.pid).children()
    # Two signals that arrive while a process is not running are handled together, as on a busy machine.
    for number in signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT:
        os.killpg(site.server.pid, number)
    for number in islice(cycle([signal.SIGINT, signal.SIGTERM]), 20_000):
        if site.server.poll() is not None:
            break
        os.killpg(site.server.pid, number)
        time.sleep(0.001)
    assert (site.server.poll(), "Traceback" in site.log) == (0, False)
    assert all(map(has_ended, children))


def test_it_stops_quietly_while_it_is_still_preparing(tmp_path):
    site = Site(tmp_path)
    with closing(site):
        server = site.spawn("longroom", "serve", "--port", "0")
        wait_until(lambda: "Preparing" in site.log)
        server.send_signal(signal.SIGINT)
        assert (server.wait(20), "Traceback" in site.log) == (130, False)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
