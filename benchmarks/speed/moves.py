"""The web processes' CPU for a move against `steady`, beside a scorecard read from the same server."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import httpx

from benchmarks.balance import Row
from benchmarks.speed.sites import at_most, cpu_seconds, duration, scratch_site
from cricket_engine.play.registry import all_games
from harness.servers import Site, running

MOST_TIMES = 3
TURN = 40  # requests of one kind, before the next kind has its turn
Requests = Iterator[Callable[[], object]]


def rows(moves: int) -> Iterator[Row]:
    with scratch_site() as site, running(site):
        (player,) = site.add_users("player")
        finished = [match["id"] for match in player.get("matches/", params={"page_size": TURN}).json()["results"]]
        browser = site.signed_in("player")
        for key, game in all_games().items():
            over_rest, on_the_page = _over_rest(player, key), _on_the_page(player, browser, key)
            kinds = [_scorecards(player, finished), over_rest, on_the_page]
            _cpu_by_turns(site, kinds, 1)  # the first lays out books, cards and templates
            read, move, page = _cpu_by_turns(site, kinds, moves // TURN)
            label, figure, wanted, holds = at_most(game.info.title, move, read, "of a scorecard", MOST_TIMES)
            yield f"CPU for a move over REST: {label}", figure, f"{wanted} (0.2.0: 6 to 7)", holds
            yield (
                "The same on the page, with the table drawn",
                f"{duration(page)}, or {page / read:.1f} times",
                "",
                True,
            )


def _cpu_by_turns(site: Site, kinds: list[Requests], turns: int) -> list[float]:
    """For each kind, CPU seconds a request. What a kind does to get its next request ready is not counted."""
    spent, web = [0.0] * len(kinds), site.web_processes()
    for _ in range(turns):
        for number, kind in enumerate(kinds):
            for request in islice(kind, TURN):
                before = cpu_seconds(web)
                request()
                spent[number] += cpu_seconds(web) - before
    return [seconds / (turns * TURN) for seconds in spent]


def _scorecards(player: httpx.Client, matches: list[int]) -> Requests:
    while True:
        for match in matches:
            yield lambda match=match: player.get(f"matches/{match}/scorecard/").raise_for_status()


def _over_rest(player: httpx.Client, game: str) -> Requests:
    def send(match: int, seq: int, move: object) -> None:
        player.post(f"matches/{match}/moves/", json={"seq": seq, "move": move}).raise_for_status()

    return _moves(player, game, send)


def _on_the_page(player: httpx.Client, browser: httpx.Client, game: str) -> Requests:
    headers = {"HX-Request": "true", "HX-Target": "table", "X-CSRFToken": browser.cookies["csrftoken"]}

    def send(match: int, seq: int, move: object) -> None:
        form = {"seq": seq, "move": move, "shape": "select" if isinstance(move, list) else "choose"}
        table = browser.post(f"/matches/{match}/act/", data=form, headers=headers).raise_for_status().text
        assert int(re.findall(r'data-seq="(\d+)"', table)[0]) > seq

    return _moves(player, game, send)


def _moves(player: httpx.Client, game: str, send: Callable[[int, int, object], None]) -> Requests:
    """Whole T20s, one after another, so that the first ball and the storing of the result each have their share."""
    while True:
        match = player.post("matches/", json={"game": game, "format": "t20"}).raise_for_status().json()["id"]
        while not (state := player.get(f"matches/{match}/state/").json())["finished"]:
            yield partial(send, match, state["seq"], state["decision"]["default"])
