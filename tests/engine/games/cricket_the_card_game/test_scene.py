"""R116-R118: what the table shows. The tiles and the music are tested in a browser."""

import pytest

from tests.engine.games.cricket_the_card_game.scenario import Scenario, batting_turn, over


def scene(game, seat=0):
    match = game.match
    return match.game.scene(match.view(seat), match.decision if match.decision.seat == seat else None)


def test_r116_cards_carry_runs_overs_wicket_tokens_and_marks():
    game = over(batting=["runs-4"]).play("catch:b1", "accept", "a3", "end", "runs-4")
    batters, fielders = (scene(game)[end]["eleven"] for end in ("near", "far"))
    assert [one.figures for one in batters[:4]] == ["0 out", "0*", "4*", ""]
    assert (fielders[10].figures, fielders[10].wickets) == ("1/4 ov", 1)
    assert [one.id for one in fielders if one.marked] == ["b1"]


@pytest.mark.parametrize(("runs", "crown"), [(19, ""), (20, "bronze"), (49, "bronze"), (50, "silver"), (100, "gold")])
def test_r117_crowns_come_at_20_50_and_100(runs, crown):
    game = batting_turn("runs-2", "runs-1").play("runs-2")
    game.tally.batters["a1"].runs = runs - 1
    assert scene(game.play("runs-1"))["near"]["eleven"][0].crown == crown
    assert any(event.kind == "crown" for event in game.events) == (runs in (20, 50, 100))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_r118_everyone_sees_on_the_radar_which_cards_have_been_played(seat):
    game = batting_turn("runs-6", "runs-4", "times-two").play("runs-6", "runs-4", "times-two")
    radar = scene(game, seat)["camps"][0]["radar"]
    assert [value for value, played in radar["bats"] if played] == [6, 4]
    assert (len(radar["bats"]), radar["runs_left"]) == (18, 52)
    assert {face.id: face.count for face in radar["others"]}["times-two"] == 1


def test_e13_a_bowler_shows_two_overs_and_two_wickets():
    game = over(batters=("a9", "a10")).play("bowl", "accept", "a11").next_over("b1").next_over("b11")
    bowler = scene(game.play("bowl", "accept"))["pitch"]["bowler"]
    assert (bowler.figures, bowler.wickets) == ("2/4 ov", 2)


def test_a_bowling_hero_is_not_shown_as_a_better_batter():
    game = Scenario().open(bowling=["hero"]).play("hero:b6")
    stats = scene(game)["far"]["eleven"][5].stats
    assert [(stat.name, stat.value, stat.boosted) for stat in stats] == [
        ("bt", 4, False),
        ("bl", 3, True),
        ("rr", 4, False),
    ]


@pytest.mark.parametrize(("beaten", "cut"), [(2, []), (1, ["Run rate −1"])])
def test_a2_the_table_shows_only_what_will_still_come_off_the_run_rate(beaten, cut):
    game = batting_turn(against=["tight-line-2", "tight-line-1"], over=7)
    assert scene(game)["conditions"] == ["Run rate −3"]
    assert scene(game.wins(f"challenge:tight-line-{beaten}"))["conditions"] == cut
