"""A match of each game in Firefox, driven through Marionette, its own remote control."""

import os
import shutil
import subprocess

import pytest

from cricket_engine.play.registry import all_games
from harness.servers import free_port, wait_until
from tests.support.phones import CHOICES, FAULTS, SETTLED

pytestmark = pytest.mark.slow
PREFERENCES = """user_pref("marionette.port", %d);
user_pref("ui.prefersReducedMotion", 1);
user_pref("network.proxy.type", 0);
"""
STANDING = f"""
if (document.documentElement.classList.contains("settling")) return null;
return document.querySelector("#interval:popover-open") ? "interval" : document.querySelector({SETTLED!r})?.dataset.seq;
"""
SHOWN = "return [...document.querySelectorAll(arguments[0])].filter((one) => one.checkVisibility());"


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason="needs marionette_driver: see make test-slow")
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox")
    port, profile = free_port(), tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES % port)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}, stdout=subprocess.DEVNULL) as process:
        try:
            browser = driver.Marionette(port=port)
            browser.start_session(timeout=120)
            browser.set_window_rect(width=500, height=800)  # it allows none much narrower
            yield browser
        finally:
            process.terminate()


def shown(firefox, selector):
    return firefox.execute_script(SHOWN, [selector])


def play_to_the_end(firefox):
    """Returns what was wrong with any screen on the way."""
    faults, answered = set(), None
    while True:
        seq = wait_until(lambda last=answered: (now := firefox.execute_script(STANDING)) != last and now)
        if seq == "interval":
            shown(firefox, "#interval button")[-1].click()
            continue
        if shown(firefox, ".turn.over"):
            return faults
        faults.update(firefox.execute_script(f"return ({FAULTS})()"))
        choices, answered = next(filter(None, (shown(firefox, f"#move {kind}") for kind in CHOICES))), seq
        choices[int(seq) % len(choices)].click()
        for aim in shown(firefox, ".cg-aims:popover-open [name=move]")[:1]:
            aim.click()


def test_each_game_is_played_to_its_end(site, firefox):
    for game in all_games():
        firefox.navigate(site.url)
        shown(firefox, f"form[action*='/{game}/'] button")[0].click()
        assert not play_to_the_end(firefox), game
        wait_until(lambda: "The expert agreed with" in shown(firefox, "#review")[0].text, what="the review")


def test_a_spectator_is_sent_each_new_table(site, firefox):
    (player,) = site.add_users("player")
    match = player.post("matches/", json={"game": "stumped"}).json()["id"]
    firefox.navigate(f"{site.url}/matches/{match}/play/")
    for _ in range(3):
        seq = player.post(f"matches/{match}/auto-play/", json={"until": "over"}).json()["seq"]
        wait_until(lambda seq=seq: shown(firefox, f"#table[data-seq='{seq}']"), what="the new table")
    fetched = "return performance.getEntriesByType('resource').filter((one) => one.name.endsWith('/play/')).length"
    assert firefox.execute_script(fetched) == 0
