"""Results, targets and the length of an innings."""

import pytest

from cricket_engine.cricsheet.standings import standings
from tests.support.cricsheet import ASH, BIRCH, PLAIN, ball, card, collapse, innings, match, over, read, won

LEVEL = innings(ASH, over(4)), innings(BIRCH, over(4))


def super_over(ash, birch):
    return innings(BIRCH, over(birch), super_over=True), innings(ASH, over(ash), super_over=True)


@pytest.mark.parametrize(
    ("more", "outcome", "winner", "text"),
    [
        ((), {"result": "tie"}, None, "Match tied"),
        ((), {"result": "tie", "method": "D/L"}, None, "Match tied (D/L)"),
        (super_over(6, 1), {"result": "tie", "eliminator": ASH}, ASH, "Match tied; Ash won the super over"),
        (super_over(1, 1), {"result": "tie", "eliminator": ASH}, ASH, "Match tied; Ash won the boundary count"),
        (
            (*super_over(1, 1), *super_over(1, 2)),
            {"result": "tie", "eliminator": BIRCH},
            BIRCH,
            "Match tied; Birch won the super over",
        ),
        ((), {"result": "tie", "bowl_out": BIRCH}, BIRCH, "Match tied; Birch won the bowl-out"),
        ((), {"winner": ASH, "method": "Lost fewer wickets"}, ASH, "Ash won (Lost fewer wickets)"),
        ((), {"winner": ASH, "method": "Awarded"}, ASH, "Ash won (Awarded)"),
        ((), won(BIRCH, runs=2) | {"method": "VJD"}, BIRCH, "Birch won by 2 runs (VJD)"),
        ((), {"result": "no result"}, None, "No result"),
    ],
)
def test_each_kind_of_outcome(more, outcome, winner, text):
    written = match(*LEVEL, *more, outcome=outcome)
    assert (card(written).result.winner, card(written).result.text) == (winner, text)
    assert read(written).warnings == []


def test_a_result_that_does_not_follow_is_kept_with_a_warning():
    found = read(match(*LEVEL, outcome=won(BIRCH, wickets=7)))
    assert found.record.result.winner == 1
    assert "the deliveries give another (Match tied)" in found.warnings[0]


def test_a_follow_on_and_an_innings_victory():
    played = innings(ASH, over(6), declared=True), innings(BIRCH, *collapse(10)), innings(BIRCH, *collapse(10))
    written = match(*played, match_type="Test", outcome=won(ASH, innings=1, runs=6))
    assert card(written).result.text == "Ash won by an innings and 6 runs"
    assert (card(written).innings[0].declared, read(written).warnings) == (True, [])


def test_forfeited_innings_have_no_overs_and_the_last_has_a_target():
    forfeits = [{"team": team, "forfeited": True} for team in (BIRCH, ASH)]
    figures = card(match(innings(ASH, over(6)), *forfeits, innings(BIRCH, over(1)), match_type="MDM")).innings
    assert [(one.runs, one.target) for one in figures] == [(6, None), (0, None), (0, None), (1, 7)]


def limits(*played, **info):
    return [(one.ball_limit, one.target) for one in read(match(*played, **info)).record.innings]


def test_a_t20_that_says_fifty_overs_has_twenty():
    assert limits(innings(ASH, *collapse(10)), innings(BIRCH), overs=50) == [(120, None), (120, 1)]


def test_a_targets_overs_are_in_cricket_notation():
    chase = innings(BIRCH, target={"runs": 69, "overs": 9.2})
    assert limits(LEVEL[0], chase, outcome=won(BIRCH, runs=1) | {"method": "D/L"}) == [(120, None), (56, 69)]


@pytest.mark.parametrize("target", [{"target": {"runs": 5, "overs": 2}}, {}])
def test_a_match_shortened_for_both_sides_with_or_without_its_target(target):
    assert limits(innings(ASH, over(4), over()), innings(BIRCH, over(), **target)) == [(12, None), (12, 5)]


def test_the_year_is_the_first_days_and_not_the_seasons():
    found = read(match(dates=["2008-12-31", "2009-01-01"], season="2007/08", event={"name": "Cup", "group": 1}))
    assert (found.year, found.record.date, found.about.event, found.about.group) == (2008, "2008-12-31", "Cup", "1")


def test_a_toss_that_makes_no_sense_is_left_out():
    found = read(match(toss={"winner": "Cedar", "decision": "bat"}))
    assert (found.record.toss, len(found.warnings)) == (None, 1)


def rates(*played, **info):
    rows = standings([read(match(*played, **info))]).rows
    return {row.team: (row.points, row.runs_for, row.balls_for) for row in rows}


def test_a_side_all_out_is_charged_the_shortened_quota_and_a_miscounted_over_is_six_balls():
    first = innings(ASH, over(6, balls=5), over(balls=7), over(balls=7))
    chase = innings(BIRCH, *collapse(9), absent_hurt=["B10"], target={"runs": 7, "overs": 3})
    assert rates(first, chase, outcome=won(ASH, runs=6)) == {ASH: (2, 6, 18), BIRCH: (0, 0, 18)}


def test_after_rain_the_first_side_is_credited_with_the_target_less_one():
    chase = innings(BIRCH, [ball(4)], target={"runs": 3, "overs": 5})
    outcome = won(BIRCH, wickets=10) | {"method": "D/L"}
    assert rates(LEVEL[0], chase, outcome=outcome) == {BIRCH: (2, 4, 1), ASH: (0, 2, 30)}


def test_a_super_over_gives_points_and_no_runs():
    outcome = {"result": "tie", "eliminator": ASH}
    assert rates(*LEVEL, *super_over(6, 1), outcome=outcome) == {ASH: (2, 4, 6), BIRCH: (0, 4, 6)}


@pytest.mark.parametrize(
    ("stage", "counts"), [("Final", False), ("Qualifier 1", False), ("Group A", True), ("League Play-off", False)]
)
def test_only_the_league_stage_is_in_the_table(stage, counts):
    assert bool(rates(*LEVEL, event={"stage": stage})) == counts


def test_a_match_met_twice_counts_once():
    assert [row.played for row in standings([read(PLAIN), read(PLAIN)]).rows] == [1, 1]


def test_timed_matches_earn_test_championship_points():
    assert rates(*LEVEL, match_type="Test", outcome={"result": "draw"})[ASH][0] == 4
