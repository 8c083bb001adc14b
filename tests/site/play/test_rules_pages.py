"""Tests cite rules by number, so each number must be on its game's rules page."""

import re

import pytest

from cricket_engine.play.registry import all_games
from tests.support.docs import ROOT
from tests.support.fixtures import page_client


def numbers_on(page):
    spans = re.findall(r"([RAMT])(\d+)(?:–[RAMT](\d+))?", " ".join(re.findall(r'class="rule">([^<]+)', page)))
    return {(kind, number) for kind, first, last in spans for number in range(int(first), int(last or first) + 1)}


@pytest.mark.parametrize("game", all_games())
def test_every_rule_and_ruling_that_a_test_cites_is_on_the_rules_page(db, game):
    tests = " ".join(path.read_text() for path in (ROOT / "tests/engine/games" / game.replace("-", "_")).glob("*.py"))
    names = " ".join(re.findall(r"def test(_\w+)", tests))
    cited = {(kind.upper(), int(number)) for kind, number in re.findall(r"_(r|a|m|t(?![12]0))(\d+)(?=_|\b)", names)}
    assert cited
    assert cited <= numbers_on(page_client().get(f"/games/{game}/rules/").text)


def test_that_a_maiden_gives_no_second_attempt_is_marked_as_our_ruling(db):
    page = " ".join(page_client().get("/games/cricket-the-card-game/rules/").text.split())
    assert "A Maiden gives no second attempt." in page.partition("Our rulings")[2]
