"""Retakes the manual's pictures, on a new site and in Chromium: python -m benchmarks.pictures

It follows docs/first-league.md press by press, so it fails if that page is out of date.
"""

import io
import shutil
from collections.abc import Iterator

import httpx
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.sites import scratch_site
from cricket_engine.play.registry import all_games
from harness.servers import PASSWORD, ROOT, running

FOLDER = ROOT / "docs/images"
WIDTH, HEIGHT, GAP, SCALE = 360, 700, 16, 1.5
MOVES_IN = 12  # so that each table is in the middle of play


def press(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    page.wait_for_load_state()


def save(name: str, *screens: bytes) -> None:
    """Side by side."""
    images = [Image.open(io.BytesIO(screen)) for screen in screens]
    step = images[0].width + GAP
    whole = Image.new("RGB", (step * len(images) - GAP, images[0].height), "white")
    for place, image in enumerate(images):
        whole.paste(image, (place * step, 0))
    whole.quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def first_league(page: Page) -> None:
    press(page, "Leagues")
    press(page, "Found a league")
    page.get_by_text("A short league").click()
    page.get_by_label("Name").first.fill("Friday League")
    page.get_by_label("Your team").select_option(label="Chennai Super Kings")
    save("first-found", page.screenshot())
    press(page, "Found the league")
    page.wait_for_url("**/seasons/*/")
    season = page.url
    press(page, "Friday League")
    press(page, "People")
    save("first-people", page.screenshot())
    page.goto(season)
    press(page, "Simulate season")
    page.get_by_role("button", name="Schedule the next season").wait_for()
    page.reload()
    save("first-table", page.screenshot())
    press(page, "Schedule the next season")
    press(page, "Go to the auction")
    save("first-room", page.screenshot())


def career(page: Page, api: httpx.Client) -> Iterator[bytes]:
    begun = api.post("careers/", json={"team": 1}).json()["id"]
    for _ in range(4):
        api.post(f"careers/{begun}/continue/", json={})
        while api.get(f"careers/{begun}/").json()["busy"]:
            page.wait_for_timeout(200)
    page.goto(f"/careers/{begun}/")
    yield page.screenshot()
    press(page, "Pick your side")
    yield page.screenshot()


def table(page: Page, api: httpx.Client, game: str) -> bytes:
    match = api.post("matches/", json={"game": game}).json()["id"]
    for _ in range(2):
        state = api.post(f"matches/{match}/auto-play/", json={"until": "over"}).json()
    for _ in range(MOVES_IN):
        state = api.post(f"matches/{match}/moves/", json=api.get(f"matches/{match}/hint/").json()).json()
    while len(state["decision"]["options"]) < 3 or state["decision"]["kind"] in ("bowler", "batter"):
        state = api.post(f"matches/{match}/moves/", json=api.get(f"matches/{match}/hint/").json()).json()
    page.goto(f"/matches/{match}/play/")
    page.add_style_tag(content="[data-lesson] { display: none }")
    return page.screenshot()


def main() -> None:
    with scratch_site() as site, running(site), sync_playwright() as playwright:
        (api,) = site.add_users("you", administrator=True)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            base_url=site.url,
            viewport={"width": WIDTH, "height": HEIGHT},
            device_scale_factor=SCALE,
            reduced_motion="reduce",
        )
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/accounts/login/")
        page.get_by_label("Username").fill("you")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("/")
        first_league(page)
        save("career", *career(page, api))
        save("tables", *(table(page, api, game) for game in all_games()))


if __name__ == "__main__":
    main()
