"""R65-R91: run cards, Times Two, counters, Hero and Fired Up."""

from collections import Counter

import pytest

from cricket_engine.scoring.result import describe
from tests.engine.games.cricket_the_card_game.scenario import PARTS, Scenario, batting_turn, over

COUNTERS = ["drop-catch-2", "cancel-call", "no-ball"]


def hitting(*values, then=(), **how):
    cards = [*(f"runs-{value}" for value in values), *then]
    return batting_turn(*cards, **how).play(*cards)


def test_r65_r71_the_run_cards():
    values = Counter(PARTS.cards[card].value for card in PARTS.decks["batting"] if card.startswith("runs"))
    assert values == {6: 4, 4: 6, 3: 2, 2: 2, 1: 4}


def test_r66_any_number_of_cards_in_a_turn():
    assert hitting(1, 1, 1, 1, 2, 2, 3, 3).score == (14, 0)


def test_r67_e3_a_four_goes_to_the_striker_and_the_team():
    game = hitting(4)
    assert (game.runs, game.score, game.tally.batters["a1"].fours) == ({"a1": 4}, (4, 0), 1)


@pytest.mark.parametrize("odd", [1, 3])
def test_r68_r69_e4_an_odd_card_changes_the_strike_and_so_the_run_rate(odd):
    game = hitting(4, odd, 4).play("end")
    assert (game.runs, game.crease.striker) == ({"a1": 4 + odd, "a2": 4 + 5}, "a1")


def test_r70_a_bowler_has_a_run_rate_too():
    assert hitting(batters=("a11", "a1")).play("end").runs == {"a11": 1}


def test_r72_a3_times_two_doubles_each_share_and_ends_the_string():
    game = batting_turn("runs-3", "runs-4", "runs-6", "times-two", "times-two", against=["tight-line-2"])
    assert game.refuses("times-two", "first")
    assert game.play("runs-3", "runs-4", "times-two").runs == {"a1": 6, "a2": 8}
    assert all(game.refuses(move, "Times Two has ended") for move in ("runs-6", "times-two", "challenge"))
    assert game.play("end").score == (14 + 3, 0)


def test_a3_times_two_comes_after_restrict_and_leaves_other_runs_alone():
    assert hitting(6, then=["times-two"], against=["concede-1", "restrict-4:b1"]).score == (1 + 2 * 2, 0)


def test_a3_times_two_doubles_the_share_of_a_batter_who_has_since_lost_a_challenge():
    game = batting_turn("runs-4", "runs-6", "times-two", against=["tight-line-2"]).play("runs-4")
    assert game.loses("challenge:tight-line-2").play("a3", "runs-6", "times-two").runs == {"a1": 8, "a3": 12}


def test_r73_e10_a4_an_over_yields_36_at_most_run_rate_included():
    assert hitting(6, 6, 4, 4, then=["times-two"]).play("end").score == (36, 0)


def test_a23_a_chase_ends_the_moment_the_target_is_passed():
    game = over(over=20).play("end", "end").open(("b1", "b2"), "a1", batting=["runs-6", "runs-1", "runs-4"])
    game.play("end", "runs-6", "runs-1")
    assert (describe(game.state.record), game.tally.runs) == ("Team B won by 10 wickets", 7)
    assert game.tally.balls == 6  # for net run rate, the last over counts whole


@pytest.mark.parametrize(
    ("move", "answers"),
    [
        ("bowl", COUNTERS[1:]),
        ("catch:b1", COUNTERS),
        ("catch:b5", COUNTERS),
        ("umpire-1", COUNTERS[1:]),
        ("stumped-2", COUNTERS[1:]),
        ("run-out-striker-1", ["cancel-call"]),
    ],
)
def test_r74_r75_r77_r79_a8_a9_which_counter_answers_which_wicket(move, answers):
    def appeal():
        hand = ["umpire-1", "stumped-2", "run-out-striker-1"]
        return over(over=7, batters=("a6", "a7"), bowling=hand, batting=[*COUNTERS, "runs-4"]).roll(6).play(move)

    assert appeal().options == [*answers, "accept"]
    for answer in answers:
        game = appeal().play(answer)
        assert (game.tally.wickets, game.kind, game.crease.striker) == (0, "bowl", "a6")


def test_r76_a_dropped_catch_gives_its_runs_and_spends_the_fielder():
    game = over(batting=["drop-catch-2"]).play("catch:b1", "drop-catch-2")
    assert (game.runs, game.board.fielders.marked) == ({"a1": 2}, ["b1"])


def test_r78_r79_nothing_answers_the_challenge_dice():
    game = batting_turn(*COUNTERS, against=["tight-line-2"]).loses("challenge:tight-line-2")
    assert (game.kind, game.score) == ("batter", (0, 1))


@pytest.mark.parametrize("number", [0, 1, 6])
def test_r80_a20_a21_a_free_hit_scores_the_roll_alone_and_keeps_the_strike(number):
    game = over(batting=["no-ball"]).play("catch:b1").roll(number).play("no-ball")
    assert (game.score, game.tally.batters["a1"].runs, game.crease.striker) == ((number, 0), number, "a1")


def test_a21_a_counter_is_only_an_answer():
    assert batting_turn("no-ball").refuses("no-ball", "answer a wicket")


@pytest.mark.parametrize(("striker", "saved"), [("a9", True), ("a10", False)])
def test_r81_a19_hero_answers_an_attempt_and_the_numbers_are_compared_again(striker, saved):
    game = over(batters=(striker, "a1"), batting=["hero"]).play("bowl", f"hero:{striker}")
    assert game.kind == ("bowl" if saved else "counter")


def test_r82_a17_the_captain_cannot_be_the_hero():
    game = Scenario().toss(("a9", "bl", "b6", "bt")).open(bowling=["hero"], batting=["hero"])
    assert game.refuses("hero:b6")
    assert game.play("end").options == ["hero:a8", "hero:a10", "hero:a11", "end"]


@pytest.mark.parametrize(("batter", "bt", "rr"), [("a11", 2, 2), ("a10", 4, 3), ("a9", 6, 5)])
def test_r83_r84_e5_a16_hero_doubles_bt_and_adds_the_gain_to_the_run_rate(batter, bt, rr):
    board = batting_turn("hero").play(f"hero:{batter}").board
    assert (board.bt(batter), board.rr(batter)) == (bt, rr)


@pytest.mark.parametrize(("bowler", "bl"), [("b1", 2), ("b6", 3)])
def test_r85_e5_a16_hero_adds_one_to_a_printed_bl_of_two_or_less(bowler, bl):
    game = Scenario("pace").open(bowling=["hero"])
    assert game.refuses("hero:b10")
    assert game.play(f"hero:{bowler}").board.bl(bowler) == bl + 2


def test_a19_a_side_has_one_token_of_each_kind():
    game = batting_turn("hero", "hero", "fired-up", "fired-up").play("hero:a9", "fired-up:a1")
    assert game.refuses("hero", "in use")
    assert game.refuses("fired-up", "in use")


def test_r86_fired_up_doubles_the_run_rate():
    assert batting_turn("fired-up").play("fired-up:a1", "end").runs == {"a1": 12}


def test_r87_a18_fired_up_goes_on_a_hero_or_a_captain():
    assert batting_turn("hero", "fired-up").play("hero:a9", "fired-up:a9").board.rr("a9") == 2 * 2 + 3
    assert batting_turn("fired-up").play("fired-up:a4").board.rr("a4") == 10


def test_r88_fired_up_cannot_join_a_run_rate_ability():
    game = Scenario(a1={"ability": "finisher"}, a2={"ability": "anchor"}).open(batting=["fired-up"]).play("end")
    assert game.refuses("fired-up:a1")
    assert "fired-up:a2" in game.options


def test_r89_a18_only_the_fired_up_batter_loses_the_stadium():
    board = Scenario("run-rate").open(batting=["fired-up"]).play("end", "fired-up:a1").board
    assert (board.rr("a1"), board.rr("a2")) == (12, 9)


def test_r90_a_fired_up_batter_off_strike_adds_nothing():
    assert batting_turn("fired-up", "runs-1").play("fired-up:a1", "runs-1", "end").runs == {"a1": 1, "a2": 5}


def test_r91_only_the_captains_token_outlasts_the_innings():
    game = batting_turn("hero", "fired-up", against=["hero:b1", "restrict-2:b2"], over=20)
    camps = game.play("hero:a9", "fired-up:a1", "end").table.camps
    assert [(camp.hero, camp.fired_up, camp.marked) for camp in camps] == [("", "", [])] * 2
    assert [camp.captain for camp in camps] == ["a4", "b4"]
