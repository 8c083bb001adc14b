from collections import Counter

import msgspec
import pytest

from cricket_engine.errors import SetupError
from cricket_engine.play.series import Series
from cricket_engine.play.summary import Summary, Wins
from tests.support import toy_game
from tests.support.toy_game import PACK

TWO_BOTS = ("steady", "blocker")


@pytest.fixture(autouse=True)
def _toy(monkeypatch):
    toy_game.register(monkeypatch)


def seats(series, matches, seed=1):
    return [(*(team.name for team in one.setup.teams), *one.bots) for one in series.meetings(matches, seed)]


@pytest.mark.parametrize("seed", range(5))
def test_teams_meet_in_the_packs_proportions_and_share_home_matches(seed):
    played = Counter((home, away) for home, away, *_ in seats(Series("toy", PACK), 200, seed))
    for pairing in PACK.pairings:
        one_way, other_way = played[pairing.teams], played[pairing.teams[::-1]]
        assert abs(one_way + other_way - 20 * pairing.matches) <= 3
        assert abs(one_way - other_way) <= 1


def test_four_matches_give_each_bot_each_team_at_each_ground():
    assert seats(Series("toy", PACK, teams=("harbour", "Marsh"), bots=TWO_BOTS), 4) == [
        ("Harbour", "Marsh", "steady", "blocker"),
        ("Harbour", "Marsh", "blocker", "steady"),
        ("Marsh", "Harbour", "steady", "blocker"),
        ("Marsh", "Harbour", "blocker", "steady"),
    ]


def test_each_bot_has_every_team_equally_often():
    drawn = seats(Series("toy", PACK, bots=TWO_BOTS), 50)
    assert Counter(row[:2] for row in drawn if row[2] == "steady") == Counter(
        row[:2] for row in drawn if row[2] == "blocker"
    )


@pytest.mark.parametrize("bots", [None, TWO_BOTS, TWO_BOTS[::-1]])
def test_a_presets_opponent_keeps_the_second_seat(bots):
    assert {row[2:] for row in seats(Series("toy", PACK, rules="solo", bots=bots), 6)} == {TWO_BOTS}


def test_a_pack_without_pairings_plays_everyone():
    pack = msgspec.structs.replace(PACK, pairings=())
    assert len({frozenset(row[:2]) for row in seats(Series("toy", pack), 6)}) == 3


def test_a_pack_of_one_team_plays_itself():
    pack = msgspec.structs.replace(PACK, teams=PACK.teams[:1], pairings=())
    assert seats(Series("toy", pack), 1)[0][:2] == ("Harbour", "Harbour II")


def test_a_games_own_teams_are_found_and_offered():
    assert seats(Series("toy", PACK, teams=("boxed", "Marsh")), 1)[0][:2] == ("Boxed", "Marsh")
    with pytest.raises(SetupError, match=r"no team called 'Nowhere'.*Marsh.*also comes with Boxed"):
        Series("toy", PACK, teams=("Nowhere", "Marsh"))


def test_a_longer_series_begins_with_the_same_matches_and_another_seed_does_not():
    series = Series("toy", PACK)
    short = list(series.play(3, 7))
    assert short == list(series.play(5, "7"))[:3]
    assert [record.innings for record in short] != [record.innings for record in series.play(3, 8)]


def test_any_seed_makes_ids_that_are_safe_as_file_names():
    assert [one.id for one in Series("toy", PACK).meetings(2, 7)] == ["7-00001", "7-00002"]
    assert next(Series("toy", PACK).meetings(1, "../up")).id.replace("-", "").isalnum()


def test_the_summary_credits_bots_teams_and_sides():
    summary, records = Summary(), list(Series("toy", PACK, teams=("Harbour", "Marsh"), bots=TWO_BOTS).play(8, 1))
    for record in records:
        summary.add(record)
    assert summary.by_bot == {"steady": Wins(8, 8, 0), "blocker": Wins(8, 0, 8)}
    assert summary.by_team["Harbour"] == summary.by_team["Marsh"] == summary.at_home == Wins(8, 4, 4)
    assert summary.batting_first.won == sum(runs > 0 for runs in summary.first_innings_runs)
    assert summary.first_innings_runs == [sum(entry.runs for entry in one.innings[0].entries) for one in records]


def test_the_range_of_a_share_is_wilsons():
    assert Wins(100, 50, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Wins(3, 0, 0).interval is None
