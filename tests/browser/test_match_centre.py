from playwright.sync_api import expect

from tests.support.browsers import start_match


def test_a_reader_on_a_phone_keeps_his_place_while_the_match_goes_on(site, new_page):
    player, reader = new_page(), new_page(viewport={"width": 360, "height": 740})
    start_match(player, site, "stumped", overs=5, option_rain="off")
    player.locator("#until-innings").click()
    reader.goto(player.url.replace("/play/", "/centre/?innings=1"))
    reader.locator("#wheel-1").click()
    expect(reader.locator("#wheel-1")).to_have_attribute("aria-current", "true")
    reader.locator("#worm summary").click()

    player.on("dialog", lambda dialog: dialog.accept())
    player.get_by_role("button", name="Resign").click()
    expect(reader.locator("#report")).to_contain_text("The match was conceded")
    expect(reader.locator("#worm table").first).to_be_visible()
    expect(reader.locator("#wheel-1")).to_have_attribute("aria-current", "true")
    assert reader.locator("#worm text").first.bounding_box()["height"] >= 12
    assert reader.locator("#worm").bounding_box()["width"] <= 360
