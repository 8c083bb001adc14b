"""R106-R114: the super over."""

from collections import Counter

from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.result import describe
from tests.engine.games.cricket_the_card_game.scenario import BLUE, PARTS, RED, Scenario


def tied(stadium="left"):
    """Each side scores one run rate from the last over. Red batted first, with captains a1 (bt) and b11 (bl)."""
    game = Scenario(stadium).toss(("a1", "bt", "b11", "bl"))
    game.open(over=20, bowling=["hero"]).play("hero:b1", "end", "end")
    game.open(("b1", "b2"), "a11", over=20, bowling=["restrict-2"]).play("restrict-2:a1", "end", "end")
    return game


def test_r106_r112_a28_a_tie_resets_the_board_and_deals_eight_from_full_decks():
    game = tied()
    assert game.table.super_over
    assert [len(hand) for hand in game.state.hands] == [8, 8]
    assert Counter(game.state.hands[RED] + game.state.decks[RED]) == Counter(PARTS.decks["batting"])
    assert [camp.discards for camp in game.table.camps] == [[], []]


def test_r107_a26_the_side_that_batted_last_bowls_first():
    assert [innings.side for innings in tied().state.record.innings] == [RED, BLUE, RED]


def test_r108_a28_every_fielder_is_free_and_there_is_no_powerplay():
    game = tied().open().play("end", "end").open(("b1", "b2"), "a11", bowling=["restrict-2"] * 3 + ["stumped-2"])
    assert len(game.board.free_fielders()) == 11
    assert "stumped-2" in game.play("restrict-2:a1", "restrict-2:a2", "restrict-2:a3").options


def test_r109_a27_one_bowler_and_two_batters_of_whom_the_survivor_bats_alone():
    hand = ["bowl-again", "concede-1", "run-out-non-striker-1"]
    game = tied().open(("a9", "a10"), bowling=hand, batting=["runs-1"]).play("bowl", "accept")
    assert (game.kind, game.crease.striker, game.crease.non_striker) == ("bowl", "a10", "")
    assert game.refuses("concede-1", "no partner")
    assert game.refuses("run-out-non-striker-1", "no partner")
    assert game.play("end", "runs-1").crease.striker == "a10"
    game = tied().open(("a9", "a10"), bowling=hand).play("bowl", "accept", "bowl-again", "bowl", "accept")
    assert (game.table.innings, game.state.record.innings[2].tally.wickets) == (4, 2)


def test_r110_a28_no_token_counts_but_the_stadium_stays():
    game = tied("pace").open(bowling=["hero"], batting=["fired-up", "hero"])
    assert (game.board.bt("a1"), game.board.bl("b11"), game.board.bl("b1")) == (5, 4 + 2, 1 + 2)
    assert game.refuses("hero", "super over")
    assert game.play("end").refuses("fired-up", "super over")


def test_r111_no_maidens():
    assert tied().open(bowling=["maiden"]).refuses("maiden", "super over")


def test_r113_each_side_has_one_over_and_the_second_chases():
    game = tied().open().play("end", "end").open(("b1", "b2"), "a11", batting=["runs-2"])
    assert game.state.record.innings[-1].target == 7
    assert describe(game.play("end", "runs-2", "end").state.record) == "Match tied; Team B won the super over"


def test_r114_a26_a28_another_tie_repeats_it_with_the_same_players_allowed():
    game = tied().open().play("end", "end").open(("b1", "b2"), "a11").play("end", "end").open()
    assert [innings.side for innings in game.state.record.innings] == [RED, BLUE, RED, BLUE, RED]


def test_sides_that_never_play_a_card_do_not_tie_for_ever():
    assert describe(tied().idle_until(lambda: False).state.record) == "Match tied"


def test_a_super_over_can_be_worded_and_drawn_at_every_step():
    game, dice, asked = tied("pace"), Dice.named(1, "test"), []
    while (decision := game.match.decision) is not None:
        asked.append(game.match.prompt().text)
        assert "Super over" in game.match.game.scene(game.match.view(decision.seat), decision)["conditions"]
        game.play("bowl" if "bowl" in decision.options else decision.sample(dice))
    assert any(text.startswith("Who bowls the super over?") for text in asked)
    assert game.match.game.scene(game.match.view(None), None)["duel"] is None
