from fractions import Fraction

from cricket_engine.competition import Competition, Outcome, Played, Score, make_table

IPL = Competition()
HOME_WIN, WASHOUT = Outcome.entered("win", 0), Outcome.abandoned()


def scored(home, away, first, second):
    scores = Score.entered(*first, 20), Score.entered(*second, 20)
    return Played(home, away, Outcome.entered("win", int(second[0] > first[0]), scores))


def order(table):
    return [(row.team, row.split_by) for row in table]


def test_net_run_rate_is_all_runs_over_all_overs_and_shows_its_working():
    matches = [scored("a", "b", (180, 4, 120), (100, 10, 90)), scored("c", "a", (59, 10, 70), (60, 0, 30))]
    top = make_table(IPL, "abc", matches)[0]
    assert (top.runs_for, top.overs_for, top.runs_against, top.overs_against) == (240, "25.0", 159, "40.0")
    assert top.net_run_rate == 5.625
    assert [(line.opponent, line.bowling.balls, line.bowling.charged_balls) for line in top.working] == [
        ("b", 90, 120),
        ("c", 70, 120),
    ]


def test_each_kind_of_result_earns_its_points():
    results = [HOME_WIN, Outcome.entered("tie", 0), Outcome.entered("tie"), WASHOUT, Outcome.forfeit(by=0)]
    top, bottom = make_table(IPL, "ab", [Played("a", "b", result) for result in results])
    assert (top.won, top.lost, top.tied, top.no_result, top.points, "".join(top.form)) == (2, 1, 1, 1, 6, "WWTNL")
    assert (bottom.points, top.split_by) == (4, None)


def test_wins_come_before_net_run_rate():
    matches = [scored("a", "x", (101, 1, 120), (100, 1, 120)), scored("x", "a", (250, 1, 120), (9, 10, 20))]
    matches += [Played("b", "x", WASHOUT)] * 2
    assert order(make_table(IPL, "bax", matches)) == [("x", None), ("a", "wins"), ("b", None)]


def test_level_teams_are_split_by_net_run_rate_and_then_by_wickets():
    matches = [
        scored("a", "x", (150, 5, 120), (140, 3, 120)),
        scored("b", "y", (150, 4, 120), (140, 7, 120)),
        scored("c", "z", (151, 5, 120), (140, 1, 120)),
    ]
    table = make_table(IPL, "abcxyz", matches)
    assert order(table)[:3] == [("c", "net_run_rate"), ("b", "wickets_per_ball"), ("a", None)]
    assert table[0].split_text == "net run rate"


def test_lots_depend_on_the_seed_and_not_on_the_order_of_entry():
    matches = [Played("a", "b", WASHOUT)]
    draws = [order(make_table(IPL, "ab", matches, seed=str(seed))) for seed in range(12)]
    assert {draw[0] for draw in draws} == {("a", "lots"), ("b", "lots")}
    assert draws == [order(make_table(IPL, "ba", matches, seed=str(seed))) for seed in range(12)]


def test_head_to_head_counts_only_matches_between_the_level_teams():
    competition = Competition(tie_breaks=("head_to_head", "net_run_rate"))
    matches = [scored("b", "a", (101, 1, 120), (100, 1, 120)), scored("a", "c", (250, 1, 120), (9, 10, 20))]
    assert order(make_table(competition, "abc", matches))[:2] == [("b", "head_to_head"), ("a", None)]


def test_docked_points_move_a_team_down():
    table = make_table(IPL, "ab", [Played("a", "b", HOME_WIN)], docked={"a": 3})
    assert [(row.team, row.points, row.docked) for row in table] == [("b", 0, 0), ("a", -1, 3)]


def test_a_test_championship_ranks_by_the_share_of_points():
    matches = [Played("a", "c", HOME_WIN), Played("b", "c", HOME_WIN), Played("b", "c", Outcome.entered("draw"))]
    table = make_table(Competition.of("test-championship", 3), "abc", matches)
    assert [(row.team, row.points, row.points_share) for row in table[:2]] == [("a", 12, 1), ("b", 16, Fraction(2, 3))]


def test_before_any_result_the_entry_list_stands():
    assert order(make_table(IPL, "cab", [])) == [("c", None), ("a", None), ("b", None)]
