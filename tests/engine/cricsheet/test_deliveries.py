"""Batting and bowling figures from the kinds of delivery that real files hold."""

import pytest

from tests.support.cricsheet import ASH, BIRCH, ball, card, collapse, innings, match, over, read


def first(*overs, size=11, **more):
    return card(match(innings(ASH, *overs, **more), size=size)).innings[0]


def wickets(*items):
    return {"wickets": list(items)}


@pytest.mark.parametrize(
    ("delivery", "total", "legal", "faced", "conceded"),
    [
        (ball(noballs=1, byes=4), 5, 0, 1, 1),
        (ball(noballs=1, legbyes=4), 5, 0, 1, 1),
        (ball(4, noballs=2), 6, 0, 1, 6),
        (ball(wides=1, penalty=5), 6, 0, 0, 1),
        (ball(1, penalty=5), 6, 1, 1, 1),
        (ball(8), 8, 1, 1, 8),
    ],
)
def test_extras_go_to_the_right_people(delivery, total, legal, faced, conceded):
    figures = first([delivery])
    assert (figures.runs, figures.balls) == (total, legal)
    assert (figures.batting[0].balls, figures.bowling[0].runs) == (faced, conceded)


def test_a_four_or_six_that_was_run_is_no_boundary():
    run = [ball(more={"runs": {"batter": n, "extras": 0, "total": n, "non_boundary": True}}) for n in (4, 6)]
    batter = first([*run, ball(4), ball(7)]).batting[0]
    assert (batter.runs, batter.fours, batter.sixes) == (21, 1, 0)


def test_penalty_runs_on_no_delivery_are_in_the_total():
    figures = first(over(1), penalty_runs={"pre": 5, "post": 6})
    assert (figures.runs, figures.extras.penalty, figures.bowling[0].runs) == (12, 11, 1)


@pytest.mark.parametrize(
    ("kind", "fielders", "text", "bowlers", "counted"),
    [
        ("caught", [{"name": "B3"}], "c B3 b B11", 1, 1),
        ("caught", [{"name": "Twelfth", "substitute": True}], "c sub (Twelfth) b B11", 1, 1),
        ("caught", [{"substitute": True}], "c sub b B11", 1, 1),
        ("caught", [{}], "c ? b B11", 1, 1),
        ("caught and bowled", [], "c & b B11", 1, 1),
        ("hit wicket", [], "hit wicket b B11", 1, 1),
        ("run out", [{"name": "B3"}, {"name": "B5"}], "run out (B3/B5)", 0, 1),
        ("obstructing the field", [], "obstructing the field", 0, 1),
        ("handled the ball", [], "handled the ball", 0, 1),
        ("hit the ball twice", [], "hit the ball twice", 0, 1),
        ("retired out", [], "retired out", 0, 1),
        ("retired hurt", [], "retired hurt", 0, 0),
        ("retired not out", [], "retired not out", 0, 0),
    ],
)
def test_each_way_of_leaving(kind, fielders, text, bowlers, counted):
    figures = first([ball(more=wickets({"player_out": 1, "kind": kind, "fielders": fielders}))])
    assert (figures.batting[0].dismissal, figures.batting[0].out) == (text, bool(counted))
    assert (figures.bowling[0].wickets, figures.wickets) == (bowlers, counted)


def test_one_delivery_can_dismiss_people_who_are_not_at_the_crease():
    figures = first([ball(more=wickets(*({"player_out": n, "kind": "retired out"} for n in range(1, 11))))])
    assert (figures.wickets, figures.all_out, len(figures.batting)) == (10, True, 10)


def test_a_batter_who_is_replaced_has_retired_until_he_comes_back():
    change = {"replacements": {"role": [{"in": "A3", "out": "A1", "role": "batter", "reason": "injury"}]}}
    away = [ball(2), ball(batter=3, more=change, out="bowled")]
    assert first(away).batting[0].dismissal == "retired hurt"
    back = first([*away, ball(4)])
    assert (back.batting[0].runs, back.batting[0].dismissal, back.wickets) == (6, "not out", 1)


def test_a_side_is_all_out_when_it_has_nobody_left():
    assert not first(*collapse(9)).all_out
    assert first(*collapse(9), absent_hurt=["A10"]).all_out
    assert first(*collapse(9), [ball(batter=10, partner=11, out="retired hurt")]).all_out
    assert first(*collapse(9), size=10).all_out
    assert first(*collapse(10), size=13).all_out


def test_a_shared_over_is_nobodys_maiden():
    change = {"replacements": {"role": [{"in": "B10", "role": "bowler", "reason": "injury"}]}}
    figures = first([*over(balls=2), ball(bowler=10, more=change), *over(balls=3, bowler=10)])
    assert [(one.name, one.overs, one.maidens) for one in figures.bowling] == [("B11", "0.2", 0), ("B10", "0.4", 0)]


def test_miscounted_overs_keep_their_true_balls_and_their_maidens():
    figures = first(over(balls=5), over(balls=7, bowler=10), over(balls=3), miscounted_overs={"0": {"balls": "5"}})
    assert [(one.balls, one.maidens) for one in figures.bowling] == [(8, 1), (7, 1)]


def test_overs_of_five_balls():
    figures = card(match(innings(ASH, over(balls=5), over(balls=5)), balls_per_over=5)).innings[0]
    assert (figures.overs, figures.bowling[0].maidens) == ("2.0", 2)


def test_one_name_on_both_sides_is_two_people():
    written = match(innings(ASH, [ball(4, "Same", bowler="Same")]), innings(BIRCH, [ball(1, "Same")]))
    for names in written["info"]["players"].values():
        names[0] = "Same"
    assert [(one.batting[0].name, one.batting[0].runs) for one in card(written).innings] == [("Same", 4), ("Same", 1)]


def test_an_impact_player_is_kept_with_his_side():
    change = {"replacements": {"match": [{"in": "B12", "out": "B1", "team": BIRCH, "reason": "impact_player"}]}}
    found = read(match(innings(ASH, [ball(bowler=12, more=change)]), size=12))
    (replacement,) = found.record.innings[0].entries[0].replacements
    assert (replacement.side, replacement.player_in, replacement.player_out) == (1, "id-B12", "id-B1")
    assert found.warnings == []


@pytest.mark.parametrize(
    ("delivery", "warning", "runs", "fallen"),
    [
        (ball(wides=1, out="bowled"), "A1 is bowled off a wide", 1, 1),
        (ball(out="hit by lightning"), "no known way of getting out", 0, 1),
        (ball(bonus=2), "extras of no known kind", 2, 0),
        (ball(more={"runs": {"batter": 1, "extras": 0, "total": 3}}), "given as 3", 1, 0),
        (ball(1, "Stranger"), "Stranger plays for Ash but is not in its list", 1, 0),
    ],
)
def test_a_fault_in_the_source_is_read_with_a_warning(delivery, warning, runs, fallen):
    found = read(match(innings(ASH, [delivery])))
    tally = found.record.innings[0].tally
    assert (tally.runs, tally.wickets) == (runs, fallen)
    (given,) = found.warnings
    assert warning in given


def test_stumped_off_a_wide_and_unknown_keys_are_no_fault():
    assert read(match(innings(ASH, [ball(wides=1, out="stumped", more={"over": 3})]), mascot="owl")).warnings == []
