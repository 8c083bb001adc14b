"""R31-R64: taking wickets and saving runs."""

import pytest

from tests.engine.games.cricket_the_card_game.scenario import RED, Scenario, batting_turn, over

TAIL = ("a9", "a10")


@pytest.mark.parametrize(("striker", "out"), [("a1", False), ("a6", True), ("a11", True)])
def test_r31_e2_a12_bl_4_dismisses_bt_4_or_less(striker, out):
    assert ("bowl" in over(batters=(striker, "a2")).options) == out


def test_r32_a12_no_wicket_falls_unless_the_attempt_is_declared():
    assert over(batters=TAIL).play("end", "end").score == (2, 0)
    assert over().refuses("bowl", "1 short")


def test_r34_a22_the_batting_side_counters_or_sends_in_anyone_to_the_vacant_end():
    game = over(batters=TAIL).play("bowl")
    assert (game.match.decision.seat, game.options) == (RED, ["cancel-call", "accept"])
    game.play("accept", "a3", "end", "end")
    assert (game.how_out("a9"), game.runs) == ("b B11", {"a3": 5})


def test_r35_a13_the_bowler_has_one_go_even_if_it_is_countered():
    assert over(batters=TAIL).play("bowl", "accept", "a11").refuses("bowl", "had his go")
    assert over(batters=TAIL).play("bowl", "cancel-call").refuses("bowl", "had his go")


def test_r36_a14_bowl_again_gives_a_go_at_each_new_batter():
    game = over(batters=TAIL, bowling=["bowl-again"] * 2)
    assert game.refuses("bowl-again", "new batter")
    game.play("bowl", "accept", "a11", "bowl-again", "bowl", "accept", "a8", "bowl-again", "bowl", "accept")
    assert game.score == (0, 3)


def test_r37_a14_a_batter_who_survives_faces_no_second_boost():
    game = over(bowling=["umpire-1", "umpire-2", "bowl-again"]).play("umpire-1", "cancel-call")
    assert game.options == ["tight-line-1", "end"]


def test_r38_a10_a_boost_does_not_carry_to_the_next_batter():
    game = over(bowling=["bowl-again"]).play("catch:b1", "accept", "a3", "bowl-again")
    assert game.refuses("bowl", "1 short")
    assert game.play("catch:b2", "accept").score == (0, 2)


def test_r39_boosts_do_not_combine():
    game = over(bowler="b10", bowling=["umpire-1", "umpire-1"])
    assert game.options == ["tight-line-1", "end"]


def test_r40_an_umpire_card_adds_its_number():
    game = over(bowler="b10", bowling=["umpire-2"]).play("umpire-2")
    assert game.table.appeal.bl == 5
    assert game.play("accept").how_out("a1") == "lbw b B10"


@pytest.mark.parametrize(("fielder", "how"), [("b1", "c B1 b B11"), ("b5", "c B5 b B11"), ("b11", "c & b B11")])
def test_r41_r42_r44_r45_a_fielder_or_the_keeper_takes_one_catch_an_innings(fielder, how):
    game = over(over=7, bowling=["bowl-again"]).play(f"catch:{fielder}", "accept", "a3", "bowl-again")
    assert game.how_out("a1") == how
    assert game.refuses(f"catch:{fielder}")
    assert "catch:b2" in game.options


def test_r43_r61_e11_two_fielders_in_the_powerplay_restrict_included():
    game = over(over=5, bowling=["restrict-2"]).play("restrict-2:b1", "catch:b2", "accept", "a3")
    game.next_over("b10", ["restrict-4"])
    assert game.refuses("restrict-4", "powerplay")
    assert not game.board.free_fielders()
    assert "restrict-4:b3" in game.next_over("b11", ["restrict-4"]).options


def test_r46_a9_stumped_adds_only_its_number_and_uses_the_keeper():
    assert over(over=7, bowler="b9", bowling=["stumped-2"]).refuses("stumped-2", "1 short")
    game = over(over=7, bowler="b10", bowling=["stumped-2"]).play("stumped-2", "accept")
    assert (game.how_out("a1"), game.board.fielders.marked) == ("st B5 b B10", ["b5"])


def test_r47_stumped_needs_an_unused_keeper():
    game = over(over=7, bowling=["stumped-2", "restrict-2"]).play("restrict-2:b5")
    assert game.refuses("stumped-2", "keeper")


def test_r49_a20_concede_gives_the_striker_runs_and_changes_the_strike():
    game = over(bowling=["concede-1"]).play("concede-1")
    assert (game.runs, game.crease.striker) == ({"a1": 1}, "a2")


def test_r50_a13_concede_gives_one_go_at_the_new_striker():
    game = over(batters=TAIL, bowling=["concede-1"]).play("bowl", "accept", "a1", "concede-1", "bowl", "accept")
    assert game.score == (1, 2)
    game = over(batters=TAIL, bowling=["concede-1"]).play("concede-1", "bowl", "accept", "a11")
    assert game.refuses("bowl", "had his go")


def test_r51_one_concede_a_turn():
    assert over(bowling=["concede-1"] * 2).play("concede-1").refuses("concede-1", "Only one")


@pytest.mark.parametrize("first", ["concede-1", "maiden", "bowl-again"])
def test_r52_concede_maiden_and_bowl_again_cannot_share_a_turn(first):
    three = {"concede-1", "maiden", "bowl-again"}
    game = over(batters=TAIL, bowling=three).play("bowl", "accept", "a11")
    assert three <= set(game.options)
    game.play(first)
    assert all(game.refuses(card, "cannot share") for card in three - {first})


def test_r53_a_run_out_comes_before_or_after_the_attempt():
    game = over(bowling=["run-out-striker-1", "run-out-non-striker-1", "umpire-1"])
    game.roll(6).play("run-out-striker-1", "accept", "a3", "umpire-1", "accept", "a6")
    assert game.roll(6).play("run-out-non-striker-1", "accept").score == (2, 3)


@pytest.mark.parametrize(
    ("end", "batter", "pair"), [("striker", "a1", ("a3", "a2")), ("non-striker", "a2", ("a1", "a3"))]
)
def test_r54_r55_a20_a_run_out_removes_the_batter_at_its_end(end, batter, pair):
    game = over(bowling=[f"run-out-{end}-1"]).roll(4).play(f"run-out-{end}-1", "accept", "a3")
    assert (game.how_out(batter), game.runs) == ("run out", {"a1": 1})
    assert (game.crease.striker, game.crease.non_striker) == pair
    assert game.tally.bowlers["b11"].wickets == 0


def test_r55_r56_a_missed_run_out_still_gives_its_runs_whatever_is_restricted():
    game = over(bowling=["restrict-6", "run-out-striker-1"]).roll(3).play("restrict-6:b1", "run-out-striker-1")
    assert (game.score, game.kind, game.crease.striker) == ((1, 0), "bowl", "a1")


@pytest.mark.parametrize(("lines", "rate"), [((2,), 4), ((2, 1), 3), ((2, 2, 2, 2), 0)])
def test_r57_r58_a5_tight_lines_stack_against_the_run_rate_alone_for_one_over(lines, rate):
    game = batting_turn("runs-4", against=[f"tight-line-{value}" for value in lines]).play("runs-4", "end")
    assert game.score == (4 + rate, 0)
    assert game.play("b1", "end", "end").runs["a2"] == 5


def test_r59_a3_a5_restrict_comes_off_the_earliest_cards_and_spares_the_run_rate():
    game = batting_turn("runs-3", "runs-4", against=["restrict-4:b1"]).play("runs-3", "runs-4", "end")
    assert game.runs == {"a2": 3 + 5}
    assert game.tally.batters["a2"].fours == 0
    assert batting_turn(against=["restrict-6:b1"]).play("end").score == (6, 0)


def test_r60_a10_each_restrict_marks_a_fielder_who_adds_no_bl():
    game = over(over=7, bowling=["restrict-4"] * 2).play("restrict-4:b1")
    assert game.refuses("restrict-4:b1")
    assert game.refuses("bowl", "1 short")
    assert game.play("restrict-4:b2").table.over.restrict == 8


def test_r62_a15_a_maiden_scores_nothing_and_run_rates_then_resume():
    game = batting_turn("runs-6", "hero", against=["maiden", "tight-line-2"])
    assert game.refuses("runs-6", "maiden")
    assert game.refuses("challenge", "maiden")
    assert game.play("end").tally.maidens() == {"b11": 1}
    assert game.play("b1", "end", "end").score == (5, 0)


def test_r63_a15_a_maiden_can_take_a_wicket_and_its_counters_score_nothing():
    game = over(bowling=["maiden", "run-out-striker-1"], batting=["drop-catch-2"])
    game.play("maiden", "catch:b1", "drop-catch-2").roll(6).play("run-out-striker-1", "accept")
    assert game.score == (0, 1)


def test_r64_a15_a_maiden_comes_by_over_10_and_before_any_run():
    assert "maiden" in over(over=10, bowling=["maiden"]).options
    assert over(over=11, bowling=["maiden"]).refuses("maiden", "after over 10")
    game = over(bowling=["maiden", "run-out-striker-1"]).roll(0).play("run-out-striker-1")
    assert game.refuses("maiden", "already been scored")


def test_a22_ten_wickets_end_the_innings_with_no_run_rate():
    game = Scenario("pace").toss()
    while game.table.innings == 1:
        if game.kind == "bowler":
            game.play(max(game.options, key=game.board.bl)).deal()
        else:
            game.play(next((move for move in ("bowl", "accept", "end") if move in game.options), game.options[0]))
    first = game.state.record.innings[0].tally
    assert (first.wickets, first.overs[-1].wickets, first.overs[-1].runs) == (10, 1, 0)
    assert len(first.overs) < 20
