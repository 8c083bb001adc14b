from playwright.sync_api import expect

from cricket_engine.play.registry import all_games
from harness.servers import PASSWORD
from tests.support.browsers import sign_in
from tests.support.phones import PHONE, answer, settle

CLUB = "Wyvern Wanderers"
NAMES = "\n".join(["Jo Quillfeather, opener, very good", *(f"Player {letter}" for letter in "BCDEFGHIJK")])


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url


def test_a_new_account_makes_a_club_plays_it_and_founds_a_league_that_nobody_else_can_find(site, new_page):
    page = new_page(asked=False, **PHONE)
    page.goto(f"{site.url}/accounts/signup/?next=/teams/")
    page.get_by_label("Username").fill("captain")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()
    page.get_by_role("link", name="Make a team").tap()
    page.get_by_label("Team's name").fill(CLUB)
    page.get_by_label("Players", exact=True).fill(NAMES)
    page.get_by_label("Home ground").fill("The Rec")
    fits(page)
    page.get_by_role("button", name="Make the team").tap()

    page.wait_for_url("**/edit/")
    warns = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    page.wait_for_load_state()
    assert not page.evaluate(warns)
    page.get_by_label("What Player E does").select_option(label="Big hitter")
    assert page.evaluate(warns)
    expect(page.locator("#in-brief")).to_contain_text("Nobody keeps wicket")
    page.get_by_label("What Player D does").select_option(label="Wicketkeeper")
    expect(page.locator("#in-brief")).to_contain_text("A balanced side")
    fits(page)
    page.get_by_role("button", name="Save").tap()
    page.get_by_role("link", name="Cards and trials").tap()
    page.get_by_role("button", name="Play 200 trial matches").tap()
    expect(page.locator("#trial h2")).to_contain_text("an ordinary side")
    fits(page)
    page.get_by_role("link", name="Chart", exact=True).tap()
    expect(page.get_by_text("At home at The Rec")).to_be_visible()
    own = [page.url, site.url + page.get_by_role("link", name="Share").get_attribute("href")]

    for game in all_games().values():
        page.goto(own[0])
        page.get_by_role("link", name=game.info.title, exact=True).tap()
        page.get_by_role("button", name="Start the match").tap()
        page.wait_for_url("**/play/")
        for _ in range(3):
            settle(page)
            answer(page)
        assert CLUB in page.title()
        own.append(page.url)

    page.goto(own[0])
    page.get_by_role("link", name="Found a league").tap()
    page.locator("[name=name]").fill("Wyvern Cup")
    page.get_by_role("button", name="Found the league").tap()
    page.wait_for_url("**/seasons/**")
    expect(page.get_by_role("row").filter(has_text=CLUB)).to_be_visible()
    own.append(page.url)

    site.add_users("neighbour")
    other = new_page(**PHONE)
    sign_in(other, site, "neighbour")
    assert [other.request.get(address).status for address in own] == [404] * 7
    lists = (
        "/ /teams/ /packs/ /teams/pick/ /play/ /leagues/ /leagues/new/ /careers/new/ /games/stumped/ /people/captain/"
    )
    for address in [*lists.split(), *(f"/api/v1/{kind}/" for kind in ("teams", "packs", "matches", "leagues"))]:
        reply = other.request.get(site.url + address)
        assert (reply.status, "Wyvern" in reply.text()) == (200, False), address
