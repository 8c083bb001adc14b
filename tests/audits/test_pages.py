"""Every page, file and e-mail of a site whose every name holds markup."""

import csv
import email
import email.policy
import os
import re
from collections import defaultdict
from pathlib import Path

import icalendar
import pytest
from django.contrib import admin

from harness.servers import wait_until
from tests.support.crawl import FORMULA, MARKUP, Page, crawl
from tests.support.docs import ROOT

AXE = Path(os.environ.get("AXE_CORE") or ROOT / ".venv/node_modules/axe-core/axe.min.js")
# What a theme or a width can change.
OF_THE_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name", "button-name"]
# Of a long run of look-alikes, such as the rows of a results book, the first few stand for the rest.
RUN_AXE = """async (only) => {
  const kind = (node) => node.tagName + node.getAttribute("class");
  const look = (node) => [node, ...node.querySelectorAll("*")].map(kind).join();
  for (const parent of document.querySelectorAll(":has(> :nth-child(12))")) {
    const seen = {};
    for (const child of [...parent.children]) {
      const key = look(child);
      if ((seen[key] = (seen[key] ?? 0) + 1) > 4 && !child.matches("[id], :has([id])")) child.remove();
    }
  }
  for (const details of document.querySelectorAll("main details")) details.open = true;
  const quickly = { resultTypes: ["violations"], preload: false, selectors: false, iframes: false };
  const { violations } = await axe.run({ ...quickly, ...(only && { runOnly: only }) });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => [id, node.html, node.failureSummary].join(" ")));
}"""


@pytest.fixture(scope="module")
def pages(showground):
    return crawl(showground.site.url, showground.session, showground.values)


def of_kind(pages, kind):
    found = [page for page in pages if page.kind == kind and page.reply.status_code == 200]
    assert found, kind
    return found


def test_every_route_is_reached_and_none_fails(pages):
    answers = defaultdict(set)
    for page in pages:
        answers[page.route].add(page.reply.status_code)
    assert [page.address for page in pages if page.reply.status_code >= 500] == []
    unseen = {route for route, codes in answers.items() if "?" not in route and not codes & {200, 204, 302, 405}}
    assert unseen == {"setup/{code}/", "no-such-page/"}  # the site has its administrator


def test_odds_and_forecasts_are_on_show(pages):
    for words in "run-throughs of", "Turning points":
        assert any(words in page.reply.text for page in of_kind(pages, "text/html")), words


def test_markup_stays_text_on_every_page_and_drawing(pages):
    drawn = [page for page in pages if page.tags]
    broken = {page.address for page in drawn for tag, attributes in page.tags if "x-mark" in (tag, *attributes)}
    assert broken == set()
    assert [page.address for page in drawn if "&amp;lt;x-mark" in page.reply.text] == []  # escaped twice
    assert len({page.route for page in drawn if "&lt;x-mark&gt;" in page.reply.text}) > 50


def test_a_club_wears_its_own_crest_on_every_page(pages):
    shown = [page for page in pages if page.tags]
    made_up = re.compile(r'class="crest" style="--hue[^>]*>X-M<')  # from the first word of a marked name
    assert {page.address for page in shown if made_up.search(page.reply.text)} == set()
    assert len({page.route for page in shown if ">&lt;X&gt;</span>" in page.reply.text}) > 30


def test_markup_stays_text_in_the_admin(showground):
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    with showground.site.api() as client:
        client.cookies.set("sessionid", showground.session)
        shown = [Page("", one, True, client.get(showground.site.url + one)) for one in lists]
    assert [page.address for page in shown if page.reply.status_code != 200 or "<x-mark" in page.reply.text] == []
    assert any("&lt;x-mark&gt;" in page.reply.text for page in shown)


def test_no_cell_of_a_sheet_is_a_formula(pages):
    sheets = [csv.reader(page.reply.text.splitlines()) for page in of_kind(pages, "text/csv")]
    cells = {cell for sheet in sheets for row in sheet for cell in row}
    assert [cell for cell in cells if cell.startswith("=")] == []
    assert f"'{FORMULA}Harbour{MARKUP}" in cells


def test_a_calendar_keeps_names_whole(pages):
    calendar = icalendar.Calendar.from_ical(of_kind(pages, "text/calendar")[0].reply.content)
    assert calendar["x-wr-calname"] == f"{FORMULA}League{MARKUP}"
    assert f"{FORMULA}Harbour{MARKUP}" in " ".join(event["summary"] for event in calendar.events)


def test_mail_is_plain_text(showground):
    site = showground.site
    with site.api() as client:
        token = client.get(f"{site.url}/accounts/password/reset/").cookies["csrftoken"]
        form = {"email": "host@example.com", "csrfmiddlewaretoken": token}
        assert client.post(f"{site.url}/accounts/password/reset/", data=form).status_code == 302
    wait_until(lambda: any(b"/reset/" in file.read_bytes() for file in site.folder.glob("mail/*")), what="the mail")
    files = site.folder.glob("mail/*")
    letters = [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]
    assert {"List-Unsubscribe" in letter for letter in letters} == {True, False}  # notices, and the reset
    for letter in letters:
        assert letter.get_content_type() == "text/plain"
        assert MARKUP in letter.get_content()


def each_new_look(pages):
    """The first page of each route, and any other that has an element, class or role not yet seen."""
    seen = set()
    for page in pages:
        parts = {
            (tag, name) for tag, given in page.tags for name in f"{given.get('class')} {given.get('role')}".split()
        }
        parts.add(page.route if page.reply.status_code == 200 and "?" not in page.route else page.reply.status_code)
        if page.kind == "text/html" and "<html" in page.reply.text[:200] and parts - seen:
            seen |= parts
            yield page


@pytest.mark.slow
def test_axe_finds_nothing_serious_in_either_theme(showground, pages, new_page):
    if not AXE.exists():
        pytest.skip("needs axe-core: see make test-slow")
    tabs, faults, looked_at = {signed_in: new_page() for signed_in in (True, False)}, {}, set()
    tabs[True].context.add_cookies([{"name": "sessionid", "value": showground.session, "url": showground.site.url}])
    for tab in tabs.values():
        tab.add_init_script(path=AXE)
    for page in each_new_look(pages):
        tab = tabs[page.signed_in]
        for theme, width, rules in ("light", 1280, None), ("dark", 360, OF_THE_LOOK):
            tab.emulate_media(color_scheme=theme)
            tab.set_viewport_size({"width": width, "height": 800})
            if rules is None:
                tab.goto(showground.site.url + page.address)
            for fault in tab.evaluate(RUN_AXE, rules):
                faults.setdefault(fault, f"{page.address} ({theme}, {width} px)")
        looked_at.add(page.address)
    print(f"axe looked at {len(looked_at)} of {len(pages)} addresses")
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())
