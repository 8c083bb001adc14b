"""Playing against a bot over REST, as fast as the site answers."""

import time
from collections.abc import Iterator

import httpx


def timed_moves(player: httpx.Client, game: str) -> Iterator[float]:
    """The seconds that each move took, in one match after another."""
    while True:
        match = player.post("matches/", json={"game": game}).raise_for_status().json()["id"]
        state = player.get(f"matches/{match}/state/").json()
        while not state["finished"]:
            began, move = time.monotonic(), {"seq": state["seq"], "move": state["decision"]["default"]}
            state = player.post(f"matches/{match}/moves/", json=move).raise_for_status().json()
            yield time.monotonic() - began
