"""The models that come with the package. `python -m benchmarks.build_forecasts` makes them again."""

from itertools import product

import pytest

from cricket_engine import load_pack, new_setup, simulate
from cricket_engine.forecast import MODEL_VERSION, Rules, Sides, forecast, nearest, of_real_season
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.play.registry import all_games
from tests.support.teams import HARBOUR, UPLANDS

SEASONS = [name for name, past in past_packs().items() if past.shelf == "seasons"]


def setup_of(game="stumped", pack=None, **request):
    return new_setup(game, HARBOUR, UPLANDS, pack=pack and load_pack(pack), **request)


def rules(*request, **more):
    return Rules.of(setup_of(*request, **more))


@pytest.mark.parametrize("game", all_games())
def test_every_default_set_of_rules_has_a_model_of_this_version(game):
    packs = "ipl", "t20i-men", "t20i-women", "odi-men", "test-men"
    for format_, pack, league in product(all_games()[game].info.formats, packs, (False, True)):
        found = nearest(wanted := rules(game, pack, format=format_, league=league))
        assert (found.rules, found.model.version) == (wanted, MODEL_VERSION), (format_, pack, league)


def test_only_what_changes_the_play_makes_other_rules():
    assert rules(options={"companion": True, "overseas_cap": 4}) == rules() != rules(options={"rain": False})
    assert rules(pack="t20i-women", format="odi") == rules(format="odi")
    assert rules(pack="t20i-women") != rules() != rules(format="19")


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ({"format": "12"}, {"format": "hundred"}),
        ({"format": "30"}, {"format": "t20"}),
        ({"format": "31"}, {"format": "odi"}),
        ({"format": "test", "options": {"days": 3}}, {"format": "test"}),
        ({"format": "odi", "rules": "printed"}, {"format": "odi"}),
        (
            {"pack": "ipl", "options": {"rain": False, "impact_player": True}},
            {"pack": "ipl", "options": {"impact_player": True}},
        ),
        ({"pack": "ipl-2011"}, {}),
    ],
)
def test_other_rules_are_given_the_nearest(asked, given):
    assert nearest(rules(**asked)).rules == rules(**given)


@pytest.mark.parametrize("overs", ["1", "200"])
def test_the_nearest_serves_an_innings_of_any_length(overs):
    setup = setup_of(format=overs, options={"rain": False})
    points = forecast(nearest(Rules.of(setup)).model, Sides.of(setup), simulate(setup, 1))
    assert 0.2 < points[0].home < 0.8
    assert all(0 < point.home < 1 for point in points[:-1])


def test_each_real_ipl_season_has_a_model_of_this_version():
    assert {of_real_season(name).version for name in SEASONS} == {MODEL_VERSION}
