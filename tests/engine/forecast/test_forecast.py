"""What any forecast must do. How accurate the models are, `benchmarks.forecasts` measures."""

from functools import cache
from itertools import pairwise

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from cricket_engine import Match, SetupError, Team, new_setup, simulate
from cricket_engine.charts.teams import Ground
from cricket_engine.cricsheet import export_match, parse_match
from cricket_engine.forecast import (
    ForecastPoint,
    Model,
    Rules,
    Sides,
    bare_setup,
    can_forecast,
    forecast,
    latest,
    learn,
    nearest,
    turning_points,
)
from cricket_engine.forecast.model import learn_from
from cricket_engine.forecast.points import positions_of
from cricket_engine.forecast.sample import Sample, play
from cricket_engine.forecast.words import percentage, percentages, turning_story
from cricket_engine.formats import parse_format
from cricket_engine.play.registry import all_games
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.record import MatchRecord, Result, Side
from tests.support.teams import HARBOUR, UPLANDS, make_team

TEAMS = HARBOUR, UPLANDS
SIDES = Sides(TEAMS)
RULES = {
    "stumped": {"format": "t10", "options": {"impact_player": True}},
    "runs-on-the-board": {"format": "3"},
    "cricket-the-game": {"format": "t10"},
    "test": {"format": "test", "options": {"days": 2}},
}
EVERY_KIND = [*all_games(), "test"]


@cache
def learned(kind):
    setup = new_setup("stumped" if kind == "test" else kind, *TEAMS, **RULES.get(kind, {}))
    return setup, nearest(Rules.of(setup)).model


def first_with(wanted, kind="stumped"):
    setup, _ = learned(kind)
    return next(seed for seed in range(2000) if wanted(simulate(setup, seed)))


def innings_of(side, runs, wickets, balls, **terms):
    """The wickets fall first, and the runs come from the last ball."""
    batters, bowler = [player.id for player in TEAMS[side].players], TEAMS[1 - side].players[9].id
    entries = []
    for ball in range(balls):
        striker = batters[min(ball, wickets) + 1]
        out = (Wicket(striker, "bowled"),) if ball < wickets else ()
        entries.append(ScoreEntry(ball // 6, striker, batters[0], bowler, runs * (ball == balls - 1), wickets=out))
    return Innings(side, entries=entries, **{"ball_limit": 60} | terms)


def record_of(*innings, result=None):
    sides = tuple(Side(team.name, {player.id: player.name for player in team.players[:11]}) for team in TEAMS)
    return MatchRecord(sides, 10, list(innings), result=result)


def home_chance(*innings, teams=TEAMS):
    return latest(learned("stumped")[1], Sides(teams), record_of(*innings)).home


def chasing(runs, wickets, balls, target=101, **terms):
    return home_chance(innings_of(1, 100, 4, 60), innings_of(0, runs, wickets, balls, target=target, **terms))


def check_that_each_forecast_stands(kind, seed, every):
    setup, model = learned(kind)
    match, seen = Match.start(setup, seed), []
    while not match.finished:
        match.advance(match.bot_move())
        if match.seq % every == 0:
            seen.append(forecast(model, SIDES, match.record))
    whole = forecast(model, SIDES, match.record)
    assert max(map(len, seen)) > len(whole) / 2
    for then in seen:
        settled = then[:-1]  # the latest may yet take in rain or a declaration, until the next ball is bowled
        assert whole[: len(settled)] == settled


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_nothing_later_changes_the_forecast_at_a_ball(kind):
    check_that_each_forecast_stands(kind, 1, every=47)


@pytest.mark.parametrize("innings", [0, 1])
def test_rain_is_not_foreseen(innings):
    def rained(record):
        return record.result.method and any(stop.innings == innings and stop.entries > 9 for stop in record.stoppages)

    check_that_each_forecast_stands("stumped", first_with(rained), every=3)


def test_an_impact_player_is_not_foreseen():
    seed = first_with(lambda record: all(len(side.players) == 12 for side in record.sides))
    check_that_each_forecast_stands("stumped", seed, every=5)


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_only_the_result_is_certain(kind):
    setup, model = learned(kind)
    record = simulate(setup, 2)
    *before, last = forecast(model, SIDES, record)
    possible = 3 if kind == "test" else 2
    assert all(0 < chance < 1 for point in before for chance in point.chances[:possible])
    assert all(sum(point.chances) == pytest.approx(1, abs=2e-4) for point in before)
    assert last.chances[2 if record.result.winner is None else record.result.winner] == 1
    assert last == latest(model, SIDES, record)
    steps = sum(len(one.entries if record.by_ball else one.tally.overs) for one in record.innings)
    assert len(before) == steps


def test_a_hopeless_chase_is_not_yet_lost_and_a_washout_counts_half():
    assert 0 < chasing(10, 9, 59) < 0.01
    assert 0.95 < chasing(100, 0, 12) < 1
    washout = record_of(innings_of(1, 100, 0, 30), result=Result("no result"))
    assert latest(learned("stumped")[1], SIDES, washout).chances == (0.5, 0.5, 0)
    assert [percentage(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert percentages(ForecastPoint(1, 0, 0, 0, 0, 0.455, 0.545, 0)) == ["46%", "54%", "0%"]


@pytest.mark.parametrize("balls", [12, 36, 57])
def test_runs_never_hurt_and_wickets_never_help(balls):
    level = tuple(
        replace(
            team, players=tuple(replace(one, ratings=team.players[5].ratings, bats="right") for one in team.players)
        )
        for team in TEAMS
    )
    set_first = innings_of(1, 100, 4, 60)
    for before, terms in (((), {}), ((set_first,), {"target": 101})):

        def chance(runs, wickets, before=before, terms=terms):
            return home_chance(*before, innings_of(0, runs, wickets, balls, **terms), teams=level)

        by_runs = [chance(runs, 3) for runs in range(0, 101, 10)]
        by_wickets = [chance(balls * 5 // 3, wickets) for wickets in range(9, -1, -1)]
        for chances in (by_runs, by_wickets):
            assert chances == sorted(chances)
            assert chances[0] < chances[-1]


def test_a_rain_cut_chase_goes_by_its_own_target_and_overs():
    assert chasing(30, 1, 18, target=45, ball_limit=36) > 0.8
    assert chasing(30, 1, 18, target=95, ball_limit=36) < 0.2


def test_a_tie_is_even_and_a_super_over_is_a_chase_of_its_own():
    tied = innings_of(1, 100, 4, 60), innings_of(0, 100, 4, 60, target=101)
    terms = {"ball_limit": 6, "wicket_limit": 2, "super_over": True}
    assert home_chance(*tied) == 0.5
    assert 0.3 < home_chance(*tied, innings_of(0, 0, 0, 0, **terms)) < 0.7
    assert home_chance(*tied, innings_of(0, 2, 0, 6, **terms)) < 0.2
    assert home_chance(*tied, innings_of(0, 28, 0, 6, **terms)) > 0.8


def test_the_innings_break_changes_nothing():
    setup, model = learned("stumped")
    for seed in range(5):
        at = positions_of(model, SIDES, simulate(replace(setup, options=setup.options | {"rain": False}), seed))
        row = np.flatnonzero(at.innings == 1)[0]
        (defended, chased), _ = model.play.chances(at[row - 1 : row + 1])
        assert defended + chased == pytest.approx(1, abs=0.005)


def test_a_better_side_is_the_favourite_and_a_stranger_is_ordinary():
    def before_play(edge):
        return home_chance(Innings(0, 60), teams=(make_team("Harbour", edge=edge), UPLANDS))

    assert before_play(-5) + 0.05 < before_play(0) < before_play(5) - 0.05
    assert before_play(30) == before_play(40) < 1
    assert 0.3 < home_chance(Innings(0, 60), teams=(Team("Harbour", ()), Team("Uplands", ()))) < 0.7


def test_a_cricsheet_file_is_forecast_as_its_match_was():
    setup, model = learned("runs-on-the-board")
    record = simulate(setup, 3)
    assert forecast(model, SIDES, parse_match(export_match(record)).record) == forecast(model, SIDES, record)


@pytest.mark.parametrize("kind", ["runs-on-the-board", "test"])
def test_a_model_depends_on_the_rules_alone_and_can_be_stored(kind):
    setup, _ = learned(kind)
    model, others = learn(setup, 6), replace(setup, teams=(make_team("Quay", edge=4), HARBOUR), at_home=1)
    assert msgspec.json.decode(msgspec.json.encode(learn(others, 6)), type=Model) == model
    assert 0 < forecast(model, SIDES, simulate(setup, 1))[9].home < 1


def test_the_home_side_and_the_ground_count():
    def chance(*venue):
        return latest(learned("stumped")[1], Sides(TEAMS, *venue), record_of(innings_of(0, 50, 2, 30))).home

    assert chance(None, 1) < chance() < chance(None, 0)
    assert chance(Ground("A road", runs=10)) < chance(Ground("A bog", runs=-10))


@pytest.mark.parametrize("kind", ["stumped", "cricket-the-game", "cricket-the-card-game"])
def test_the_pitch_is_known_though_the_ground_is_noted_first(kind):
    setup, model = learned(kind)
    record = simulate(replace(setup, ground=Ground("The Oval"), at_home=0), 1)
    assert record.notes[2].endswith(model.conditions[positions_of(model, SIDES, record).condition[0]])
    assert positions_of(model, SIDES, record).condition[0] >= 0


def test_a_scenario_has_no_forecast():
    setup = new_setup("cricket-the-game", *TEAMS, rules="solo", options={"scenario": "3-hard"})
    assert not can_forecast(setup)
    with pytest.raises(SetupError, match="scenario"):
        learn(setup)


def test_an_over_without_balls_counts_once_it_is_known_to_have_ended():
    setup, model = learned("cricket-the-card-game")
    match = Match.start(setup, 1)
    while match.state.crease.over < 3:
        match.advance(match.bot_move())
    assert [latest(model, SIDES, match.record, ended).balls for ended in (0, 3)] == [12, 18]


def test_the_turning_point_is_the_over_that_swung_the_match():
    chase = innings_of(0, 20, 0, 48, target=101)
    batter, partner, bowler = "harbour-2", "harbour-1", "uplands-9"
    chase.entries += [ScoreEntry(8, batter, partner, bowler, 12) for _ in range(6)] + [
        ScoreEntry(9, batter, partner, bowler, 9)
    ]
    first = innings_of(1, 0, 0, 60)
    first.entries = [replace(entry, runs=2 if place % 3 else 1) for place, entry in enumerate(first.entries)]
    record = record_of(first, chase, result=Result("win", 0, wickets=10))
    points = forecast(learned("stumped")[1], SIDES, record)
    turns = turning_points(record, points)
    assert all(one.point < other.point for one, other in pairwise(turns))
    turn = max(turns, key=lambda turn: turn.swing)
    assert (turn.innings, turn.over, turn.favours, points[turn.point].runs) == (2, 8, 0, 92)
    assert turning_story(record, turns).startswith(
        "The match turned on the 9th over of the chase: 72 runs off Uplands 9"
    )


def test_the_winners_best_over_is_marked_though_nothing_turned():
    record = record_of(innings_of(0, 10, 0, 60), result=Result("win", 0, runs=1))
    after_overs = [0.9, 0.7, 0.75, 0.55, 0.62, 0.42, 0.49, 0.56, 0.63, 0.73, 0.8]
    chances = [after_overs[-(-ball // 6)] for ball in range(61)]
    turns = turning_points(record, [ForecastPoint(1, n, n, 0, 0, home, 1 - home, 0) for n, home in enumerate(chances)])
    assert [turn.favours for turn in turns] == [1, 1, 0]
    assert turning_story(record, turns).startswith("The result drew nearer in the 9th over")


def test_a_ground_that_suits_batting_first_is_learned():
    setup, _ = learned("stumped")
    sample = Sample.of(play(bare_setup(setup), 60))
    at, sample.conditions = sample.positions, ("for batting first", "for chasing")
    at.condition = np.arange(len(at)) % 2
    sample.won = np.where(np.arange(len(at)) % 5 < 2, at.condition == at.innings, sample.won)
    wins, _ = learn_from(sample, parse_format(setup.format), lopsided=False).play.chances(at)
    for innings in (0, 1):
        suited, unsuited = (wins[(at.innings == innings) & (at.condition == one)] for one in (innings, 1 - innings))
        assert suited.mean() > unsuited.mean() + 0.1


def test_a_resignation_is_no_turning_point():
    resigned = record_of(innings_of(0, 14, 0, 8), result=Result("win", 1, text="Harbour resigned"))
    points = forecast(learned("stumped")[1], SIDES, resigned)
    assert points[-1].away == 1
    assert all(turn.after < 1 for turn in turning_points(resigned, points))
