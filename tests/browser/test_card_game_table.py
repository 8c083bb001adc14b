"""Cricket the Card Game, played through its own table."""

import re

from playwright.sync_api import expect

from tests.support.browsers import is_over, play_on, seq_of, start_between, wait_for_seq
from tests.support.matches import CARD_GAME

TEAMS = {"home": "Australia", "away": "India"}
PHONE = {"width": 360, "height": 740}
LISTEN = """
window.heard = { contexts: 0, sounds: 0 };
window.AudioContext = class extends AudioContext { constructor() { super(); heard.contexts += 1; } };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { heard.sounds += 1; start.apply(this, when); };
"""
# Every wicket on offer and only a few batting cards, which keeps the match short.
NEXT_CONTROL = """() => {
  const first = (...selectors) => selectors.map((one) => document.querySelector(one)).find(Boolean);
  return first(".cg-option", "#piece-bowl.ready",
               ".family-wicket.ready", "#piece-catch.ready", "#piece-bowl-again.ready",
               "#piece-no-ball.ready", "#piece-runs-6.ready",
               "#pass", ".cg-player[aria-pressed=true]", ".cg-player.ready").id;
}"""


def make_move(page):
    control = page.evaluate(NEXT_CONTROL)
    page.click(f"#{control}")
    if control.startswith("piece-"):
        page.keyboard.press("Enter")  # the same card again plays it
    elif control.startswith("player-"):
        page.click(".cg-offer:visible button")


def hand(page):
    return page.locator(".cg-hand .cg-card").all_inner_texts()


def test_two_people_play_a_whole_match_through_a_reload_and_a_restart(site, new_page):
    pages = host, guest = new_page(), new_page(viewport=PHONE)
    start_between(host, guest, site, CARD_GAME, option_stadium="pace", **TEAMS)
    play_on(pages, make_move, 16)
    for page in pages:
        wait_for_seq(page, 16)
    before = [(seq_of(page), hand(page)) for page in pages]
    assert before[0][1] != before[1][1]

    guest.reload()
    site.restart()
    host.reload()
    assert [(seq_of(page), hand(page)) for page in pages] == before
    play_on(pages, make_move, 2)

    # R119: a tile shows on the other side's screen.
    host.click("#tile-applause")
    expect(guest.locator(".log")).to_contain_text("Australia applaud their opponents.")

    play_on(pages, make_move)
    assert all(map(is_over, pages))
    assert "won" in host.inner_text("#prompt")
    assert host.inner_text("#prompt") == guest.inner_text("#prompt")
    assert guest.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_r32_r119_r120_previews_reasons_tiles_and_sound_that_waits_to_be_asked(site, new_page):
    pages = [new_page(), new_page()]
    for page in pages:
        page.add_init_script(LISTEN)
    start_between(*pages, site, CARD_GAME, option_stadium="left", **TEAMS)
    while not (bowling := [page for page in pages if page.locator("[data-decision=bowl]").count()]):
        play_on(pages, make_move, 1)
    page = bowling[0]
    seq = seq_of(page)

    # Picking up the bowling tile commits nothing: it shows the duel, or why there can be no attempt.
    page.click("#piece-bowl")
    expect(page.locator(".cg-panel:visible")).to_contain_text(re.compile(r"against bt \d|\d short of the striker"))
    page.click("#tile-bowler-roar")
    expect(page.locator(".cg-flash")).to_contain_text("roar for their bowler.")
    expect(page.locator("#piece-bowl")).to_have_attribute("aria-pressed", "true")
    assert (seq_of(page), page.evaluate("heard")) == (seq, {"contexts": 0, "sounds": 0})

    page.click("#switch-sound")
    chime = page.evaluate("heard.sounds")
    page.click("#tile-victory")
    page.wait_for_function("chime => heard.sounds > chime", arg=chime)

    page.click("#switch-sound")
    before_music = page.evaluate("heard.sounds")
    page.click("#switch-music")
    assert page.evaluate("heard.sounds") > before_music
    page.click("#pass")
    wait_for_seq(page, seq + 1)
    expect(page.locator("#switch-music")).to_have_attribute("aria-pressed", "true")
    page.click("#switch-music")
    expect(page.locator("#switch-music")).to_have_attribute("aria-pressed", "false")
