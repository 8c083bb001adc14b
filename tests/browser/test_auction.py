import pytest
from playwright.sync_api import expect

from harness.servers import wait_until
from tests.support.browsers import sign_in

NEWS_IS_ABOVE_THE_PADDLE = """() => {
  const [news, paddle] = [".hammer", ".raise"].map((one) => document.querySelector(one).getBoundingClientRect());
  return news.bottom <= paddle.top + 1;
}"""
FOUND_A_LEAGUE = """
from cricket_engine.competition import Competition
from league.services.leagues.leagues import create_league
managers = list(User.objects.order_by("username"))
teams = list(Team.objects.filter(pack__name="ipl"))
league = create_league(managers[0], "Friday League", teams, Competition.of("knockout", 10), game="stumped", format="2")
for entry, manager in zip(league.entries.all(), managers):
    entry.manager = manager
    entry.save()
print(league.seasons.get().pk)"""


def buy(buyer, other, lot):
    """A ceiling above any bot's wins the lot, once the other manager has passed."""
    for page in (buyer, other):
        expect(page.locator(f"[data-lot='{lot}']")).to_be_visible()
    name = buyer.locator(".player-card h2").inner_text().removesuffix(" †")
    buyer.get_by_label("Bid for me up to").fill("40")
    buyer.get_by_role("button", name="Set", exact=True).click()
    expect(buyer.locator(".leader")).to_contain_text("With you")
    other.keyboard.press("p")
    expect(buyer.locator(".hammer")).to_contain_text(f"{name} to you")
    expect(other.locator(".hammer")).to_contain_text(name)
    return name


@pytest.mark.slow
def test_two_managers_and_eight_bots_hold_an_auction_across_a_restart_and_play_the_season(site, new_page):
    reader, _ = site.add_users("ann", "bob")
    season = site.shell(FOUND_A_LEAGUE)
    ann, bob = new_page(), new_page(viewport={"width": 360, "height": 640})
    ann.on("dialog", lambda dialog: dialog.accept())
    for page, name in ((ann, "ann"), (bob, "bob")):
        sign_in(page, site, name)
    ann.goto(f"{site.url}/seasons/{season}/squads/")
    ann.get_by_role("link", name="Hold an auction or draft").click()
    ann.get_by_label("Auction", exact=True).check()
    ann.get_by_label("Seconds after a bid").fill("60")
    ann.get_by_role("button", name="Save the settings").click()
    bob.goto(f"{site.url}/seasons/{season}/")
    bob.get_by_role("link", name="Go to the auction").click()
    expect(ann.get_by_text("Here", exact=True)).to_have_count(2)
    bob.evaluate("window.neverReloaded = true")
    ann.get_by_role("button", name="Start the auction").click()
    expect(bob.locator("[data-lot='1']")).to_be_visible()
    wait_until(lambda: bob.evaluate(NEWS_IS_ABOVE_THE_PADDLE), 10, "a stage that the paddle leaves clear")
    bob.get_by_role("button", name="Talk").click()
    for button in bob.locator(".raise button").all():
        button.click(trial=True)  # nothing covers it
    bob.get_by_role("button", name="Close").click()
    anns_buy = buy(ann, bob, 1)

    def bobs_bid_lands():
        bob.keyboard.press("b")
        return any(bid["team"] == room["teams"][1]["entry"] for bid in reader.get(route).json()["lot"]["bids"])

    route = f"squads/{season}/"
    room = reader.get(route).json()
    site.restart()
    after = reader.get(route).json()
    assert after["lot"]["number"] == 2
    for fact in ("players", "purse"):
        assert [team[fact] for team in after["teams"]] == [team[fact] for team in room["teams"]]
    wait_until(bobs_bid_lands, what="a bid between the bots' bids")
    bobs_buy = buy(bob, ann, 2)
    assert bob.evaluate("document.documentElement.scrollWidth") <= 360

    ann.get_by_role("button", name="Let the bots finish").click()
    for page, name in ((ann, anns_buy), (bob, bobs_buy)):
        expect(page.locator("#squads")).to_contain_text("The auction is over")
        expect(page.locator(".squad").first).to_contain_text(name)
    assert bob.evaluate("window.neverReloaded")
    assert [team["needs"] for team in reader.get(route).json()["teams"]] == [0] * 10
    ann.get_by_role("link", name="On to the season").click()
    ann.get_by_role("button", name="Simulate season").click()
    expect(ann.locator(".champions")).to_be_visible()
