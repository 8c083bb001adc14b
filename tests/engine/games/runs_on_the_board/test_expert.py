import pytest

from cricket_engine.play.match import simulate
from cricket_engine.play.registry import new_setup
from tests.support.runs_on_the_board import KEY, own_components, setup_with
from tests.support.teams import make_team

EXPERTS = ("expert", "expert")


@pytest.mark.parametrize("rules", ["advanced", "standard", "solo"])
def test_it_plays_every_preset(rules):
    setup = new_setup(KEY, make_team("Strong", edge=4), make_team("Weak"), format="2", rules=rules, league=True)
    assert simulate(setup, 1, EXPERTS).result.winner is not None


@pytest.mark.parametrize(("delivery", "stroke"), [("yorker", "hook"), ("yorker", "push")])
def test_it_plays_with_the_smallest_stacks(delivery, stroke):
    components = own_components()
    for table, kept, count in [
        ("deliveries", delivery, 7),
        ("strokes", stroke, 7),
        ("batting_bonuses", "review", 2),
        ("bowling_bonuses", "moved-fielder", 2),
    ]:
        components[table] = [{**card, "count": count} for card in components[table] if card["id"] == kept]
    assert simulate(setup_with(components, format="2"), 1, EXPERTS).result
