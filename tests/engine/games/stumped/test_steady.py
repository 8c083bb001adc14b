"""The `steady` bot's captaincy, and that a seed is all that decides a match."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from cricket_engine.games.stumped.rules.attack import choose_bowler
from cricket_engine.games.stumped.rules.bowling import bowler_options
from cricket_engine.games.stumped.rules.orders import DECLARE, INTENTS
from cricket_engine.play.bots import make_bot
from cricket_engine.play.decisions import Choose
from cricket_engine.play.match import Match, simulate
from cricket_engine.play.orders import Orders
from cricket_engine.play.registry import new_setup
from tests.support.teams import HARBOUR, UPLANDS


def steady_says(format_, kind="intent", tactic="balanced", **situation):
    setup = new_setup("stumped", HARBOUR, UPLANDS, format=format_, orders=(Orders(tactic=tactic), Orders()))
    match = Match.start(setup, 1)
    decision = Choose(0, kind, (*INTENTS, DECLARE) if format_ == "test" else INTENTS, "steady")
    return make_bot(match.game, "steady", 0).move(replace(match.view(0), **situation), decision, None)


@pytest.mark.parametrize(
    ("situation", "intent"),
    [
        ({"balls_left": 300}, "steady"),
        ({"balls_left": 30, "wickets": 3}, "slog"),
        ({"balls_left": 200, "wickets": 7}, "block"),
        ({"balls_left": 120, "wickets": 3, "target": 60}, "steady"),
        ({"balls_left": 120, "wickets": 3, "target": 130}, "push"),
        ({"balls_left": 120, "wickets": 3, "target": 190}, "slog"),
        ({"balls_left": 120, "wickets": 3, "target": 300}, "steady"),
        ({"balls_left": 180, "wickets": 5}, "block"),
    ],
)
def test_it_paces_an_innings_and_a_chase(situation, intent):
    assert steady_says("odi", **situation) == intent


def test_a_managers_tactic_makes_it_bolder_or_more_careful():
    def boldness(tactic):
        return sum(INTENTS.index(steady_says("t20", tactic=tactic, balls_left=left)) for left in range(6, 121, 6))

    assert boldness("cautious") < boldness("balanced") < boldness("attacking")


def test_it_spreads_the_field_for_sloggers_and_closes_it_for_blockers():
    assert steady_says("odi", "field", balls_left=30, wickets=3) == "defend"
    assert steady_says("odi", "field", balls_left=200, wickets=7) == "attack"
    assert steady_says("odi", "field", balls_left=200, wickets=5) == "balanced"


@pytest.mark.parametrize(
    ("situation", "move"),
    [
        ({"innings": 1, "runs": 650, "lead": 650, "overs_left": 280}, "declare"),
        ({"innings": 1, "runs": 300, "lead": 300, "overs_left": 350}, "steady"),
        ({"innings": 1, "runs": 500, "lead": 500, "overs_left": 300, "wickets": 9}, "declare"),
        ({"innings": 1, "runs": 500, "lead": 500, "overs_left": 300, "wickets": 5}, "push"),
        ({"innings": 1, "runs": 500, "lead": 500, "overs_left": 360, "wickets": 9}, "push"),
        ({"innings": 3, "lead": 340, "overs_left": 70}, "declare"),
        ({"innings": 3, "lead": 220, "overs_left": 220}, "steady"),
        ({"innings": 3, "lead": -150, "overs_left": 60}, "block"),
        ({"innings": 4, "lead": -449, "target": 450, "overs_left": 70}, "block"),
        ({"innings": 4, "lead": -159, "target": 160, "overs_left": 40}, "push"),
    ],
)
def test_in_a_test_it_declares_chases_and_bats_for_a_draw(situation, move):
    assert steady_says("test", **situation) == move


def test_it_enforces_the_follow_on_unless_there_is_time_to_rest_its_bowlers():
    asked = [(-400, 300), (-210, 120), (-210, 300)]
    answers = [steady_says("test", "follow_on", lead=lead, overs_left=left) for lead, left in asked]
    assert answers == ["enforce", "enforce", "bat"]


def test_it_picks_a_keeper_and_five_bowlers_and_saves_the_best_for_the_death():
    setup, death = new_setup("stumped", HARBOUR, UPLANDS, options={"injuries": False, "rain": False}), Counter()
    for record in (simulate(setup, seed) for seed in range(6)):
        for innings in record.main_innings:
            fielding = record.sides[1 - innings.side]
            assert fielding.keeper.endswith("-5")
            assert all(6 <= int(bowler.split("-")[1]) <= 11 for bowler in innings.tally.bowlers)
            death.update(over.bowler.split("-")[1] for over in innings.tally.overs[16:])
    assert death.most_common(1)[0][0] == "10"
    assert death["9"] + death["10"] + death["11"] > 0.9 * death.total()


def test_playing_out_is_the_same_as_playing_move_by_move():
    setup = new_setup("stumped", HARBOUR, UPLANDS, orders=(Orders(bowling=("harbour-7",)), Orders()))
    quick, slow = Match.start(setup, 5), Match.start(setup, 5)
    quick.play_out(("steady", "random"))
    while slow.decision:
        slow.advance(slow.bot_move(("steady", "random")[slow.decision.seat]), [])
    assert quick.dump() == slow.dump()


@pytest.mark.parametrize("options", [{}, {"impact_player": True}])
def test_a_simulation_leaves_out_nothing_that_the_record_needs(options):
    setup = new_setup("stumped", HARBOUR, UPLANDS, options=options)
    for seed in range(4):
        moves, watched = [], Match.start(setup, seed)
        record = simulate(setup, seed, moves=moves)
        for move in moves:
            assert watched.advance(watched.bot_move(), []) == move
        assert (record.innings, record.result) == (watched.record.innings, watched.record.result)


def test_the_bowlers_on_offer_owe_nothing_to_earlier_matches():
    setup = new_setup("stumped", HARBOUR, UPLANDS)
    for seed, bot in enumerate(["steady", "steady", "random", "random"]):
        match = Match.start(setup, seed)
        while decision := match.decision:
            if decision.kind == "bowler":
                position = match.game.rules, match.state, match.record.innings[-1]
                assert decision.options == bowler_options(*position)
                known = match.game.rules.charts[decision.seat].offers
                kept = dict(known)
                known.clear()
                assert decision.default == choose_bowler(*position)[1]
                known.update(kept)
            match.advance(match.bot_move(bot))


def test_one_seed_gives_one_match_under_any_hash_seed():
    script = (
        "from cricket_engine.packs.folders import load_pack\n"
        "from cricket_engine.play.series import Series; import msgspec\n"
        "for rules, kind in ('league', 't20'), ('printed', 'odi'):\n"
        "    series = Series('stumped', load_pack('ipl'), rules=rules, format=kind, options={'impact_player': True})\n"
        "    print(msgspec.json.encode(list(series.play(4, 7))))"
    )
    root = Path(__file__).parents[4]
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first == second != b""
