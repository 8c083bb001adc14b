"""R92-R105: both kinds of challenge."""

import pytest

from tests.engine.games.cricket_the_card_game.scenario import batting_turn, over

RESTRICT, LINES = ["restrict-4:b1"], ["tight-line-2", "tight-line-1"]


def test_r92_r93_the_batters_may_challenge_any_one_minus_card():
    game = batting_turn(against=[*RESTRICT, "tight-line-2"])
    assert game.options == ["challenge:restrict-4", "challenge:tight-line-2", "end"]
    assert game.wins("challenge:restrict-4").refuses("challenge", "Only one")
    assert game.options == ["end"]


@pytest.mark.parametrize(("bowler", "die"), [("b1", 1), ("b6", 2), ("b10", 3), ("b11", 4)])
def test_r94_r95_r96_e6_a7_die_n_has_n_ball_faces_in_ten(bowler, die):
    wickets = 0
    for face in range(10):
        game = batting_turn(against=["hero:b6", *RESTRICT], bowler=bowler).load(face).play("challenge:restrict-4")
        assert (game.table.roll.die, game.table.roll.face) == (die, "ball" if game.tally.wickets else "bat")
        wickets += game.tally.wickets
    assert wickets == die


def test_r97_e7_a2_a_win_cancels_the_card_and_scores_its_value():
    game = batting_turn("runs-6", against=RESTRICT).wins("challenge:restrict-4")
    assert game.runs == {"a1": 4}
    assert game.play("runs-6").runs == {"a1": 10}


def test_a25_a_win_after_cards_gives_back_what_restrict_stopped():
    game = batting_turn("runs-3", "runs-4", against=[*RESTRICT, "restrict-2:b2"]).play("runs-3", "runs-4")
    assert game.runs == {"a2": 1}
    assert game.wins("challenge:restrict-4").runs == {"a1": 1, "a2": 4 + 4}


def test_r98_e8_a2_the_other_tight_line_comes_off_the_gain_and_only_once():
    game = batting_turn(against=LINES).wins("challenge:tight-line-2")
    assert game.runs == {"a1": 1}
    assert game.play("end").runs == {"a1": 1 + 6}


def test_a2_a_shortfall_comes_off_the_run_rate():
    assert batting_turn(against=LINES).wins("challenge:tight-line-1").play("end").runs == {"a1": 5}


def test_r99_a25_after_a_loss_the_card_applies_to_the_new_batter():
    game = batting_turn("runs-6", against=[*RESTRICT, "tight-line-2"]).loses("challenge:restrict-4")
    assert game.play("a3", "runs-6", "end").runs == {"a3": 2 + 3}


def test_r100_e9_times_two_doubles_the_net_gain():
    game = batting_turn("times-two", against=LINES).wins("challenge:tight-line-2").play("times-two")
    assert game.runs == {"a1": 2}


@pytest.mark.parametrize("face", [0, 9])
def test_r101_the_card_stays_among_its_owners_discards(face):
    board = batting_turn(against=RESTRICT).load(face).play("challenge:restrict-4").board
    assert (board.fielders.discards, board.batters.discards) == (["restrict-4"], [])


def test_r102_challenge_dice_needs_a_minus_card_and_aims_at_the_striker():
    game = over(bowling=["challenge-dice"])
    assert game.refuses("challenge-dice", "Tight Line or Restrict")
    assert game.play("tight-line-1").loses("challenge-dice:tight-line-1").how_out("a1") == "b B11"


@pytest.mark.parametrize(
    ("move", "die"), [("restrict-6:b1", 4), ("restrict-4:b1", 3), ("tight-line-2", 2), ("tight-line-1", 1)]
)
def test_r103_e12_a6_the_card_picks_the_die_and_a_survivor_takes_its_value(move, die):
    card = move.partition(":")[0]
    game = over(bowler="b1", bowling=["challenge-dice", card]).play(move).wins(f"challenge-dice:{card}")
    assert (game.table.roll.die, game.runs) == (die, {"a1": int(card[-1])})


def test_r104_the_batting_side_rolls_and_other_cards_may_come_between():
    game = over(bowling=["challenge-dice", "tight-line-2"]).play(*LINES).wins("challenge-dice:tight-line-2")
    assert [event.text for event in game.events if event.kind == "roll"][-1].startswith("Team A roll")
    later = over(bowling=["challenge-dice", "tight-line-2"]).play("tight-line-2").wins("challenge-dice:tight-line-2")
    assert game.play("end", "end").score == later.play("tight-line-1", "end", "end").score == (7, 0)


def test_r105_a_restrict_card_needs_its_fielder_even_for_a_challenge():
    game = over(bowling=["challenge-dice", "restrict-6"])
    game.board.fielders.marked = ["b1", "b2"]
    assert game.play().options == ["tight-line-1", "end"]


def test_a6_a_bowlers_challenge_keeps_his_attempt_and_its_card_is_not_challenged_again():
    game = over(bowling=["challenge-dice"]).play("tight-line-1").loses("challenge-dice:tight-line-1").play("a3")
    assert "catch:b1" in game.options
    assert game.play("end").options == ["end"]
    assert game.play("end").runs == {"a3": 4}
