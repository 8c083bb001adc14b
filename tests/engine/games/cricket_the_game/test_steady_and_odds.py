from collections import Counter
from statistics import mean

import msgspec
import pytest
from msgspec.structs import astuple, replace

from cricket_engine import load_pack, new_setup
from cricket_engine.games.cricket_the_game.bots.zero_sum import solve
from cricket_engine.games.cricket_the_game.rules import ball_odds, sticky
from cricket_engine.games.cricket_the_game.rules.board import SECTORS
from cricket_engine.games.cricket_the_game.rules.moves import STROKES
from cricket_engine.games.cricket_the_game.rules.state import Habits
from cricket_engine.play.match import Match, simulate
from cricket_engine.play.randomness import Dice
from tests.support.games.cricket_the_game import BLANK, STRIKE, TWO_SLIPS, Rig, setup


@pytest.mark.parametrize("seed", range(20))
def test_neither_side_can_do_better_against_the_solved_mix(seed):
    dice = Dice.named(seed)
    payoffs = [[dice.below(7) - 3.0 for _ in range(5)] for _ in range(10)]
    rows, columns, worth = solve(payoffs)
    best_reply = max(sum(cell * share for cell, share in zip(row, columns, strict=True)) for row in payoffs)
    least = min(sum(row[column] * share for row, share in zip(payoffs, rows, strict=True)) for column in range(5))
    assert (best_reply, least, sum(rows), sum(columns)) == pytest.approx((worth, worth, 1, 1))


@pytest.mark.parametrize(("delivery", "stroke"), [("short", "cover"), ("outward", "cover")])
def test_the_odds_shown_are_those_that_are_played(delivery, stroke):
    rig = Rig(field=TWO_SLIPS).answer(delivery)
    kit, at = rig.game.rules.kit, ball_odds.matchup(rig.game.rules, rig.match.view(0))
    shown = ball_odds.before_the_dice(kit, ball_odds.imagined(kit, at, delivery, stroke, "aggressive"))
    rig.state.dice, rig.state.deck = Dice.named(0), [BLANK]
    saved, entries = msgspec.json.encode(rig.state), []
    for seed in range(2500):
        match = Match(rig.game, msgspec.json.decode(saved, type=rig.game.state_type), 0, None)
        match.state.dice = Dice.named(seed)
        match.advance(f"{stroke}:aggressive")
        if match.decision.kind == "run":
            match.advance("stay")
        entries += match.record.innings[0].entries
    assert mean(entry.total for entry in entries) == pytest.approx(shown.runs, abs=0.12)
    assert mean(len(entry.wickets) for entry in entries) == pytest.approx(shown.out, abs=0.02)


TWO_SWEEPERS = ["slip-1", "slip-2", "glance-2", "glance-3", "pull-2", "pull-4", "drive-2", "cover-2", "cut-4"]


def deliveries_to(sectors, read=0):
    rig = Rig(field=TWO_SWEEPERS)
    rig.table.recent, rig.table.habits = [("full", "pull", "aggressive")], Habits(sum(sectors.values()), read)
    rig.table.habits.sectors |= sectors
    return Counter(rig.match.bot_move() for _ in range(300))


def test_steady_turns_on_a_habit_but_not_on_a_run_of_luck():
    assert deliveries_to({"drive": 12})["slower"] > 180  # which traps the drive
    assert deliveries_to({"cut": 12})["slower"] < 60  # which reads it
    even, lucky = dict.fromkeys(SECTORS, 6), {"glance": 4, "pull": 6, "drive": 9, "cover": 6, "cut": 5}
    assert deliveries_to(even) == deliveries_to(lucky)


def test_steady_goes_back_to_mixing_once_it_is_being_read():
    assert max(deliveries_to({"drive": 12}, read=6).values()) < 150


def test_steady_risks_a_run_only_when_the_wicket_is_cheap():
    rig = Rig().bowl(*STRIKE, 4, 1)
    assert rig.match.bot_move() == "stay"
    rig.innings.ball_limit = 3
    assert rig.match.bot_move() == "run"


def test_steady_beats_random():
    assert sum(simulate(setup("t10"), seed, ("steady", "random")).result.winner == 0 for seed in range(20)) >= 15


@pytest.mark.parametrize("situation", ["", sticky.WIDE_LOAD, sticky.LIGHT_FOOT, sticky.BREATHING])
def test_the_odds_before_the_card_are_those_after_each_card_by_its_chance(situation):
    match = Match.start(new_setup("cricket-the-game", *load_pack("ipl").teams[:2], league=True), 1)
    kit = match.game.rules.kit
    for _ in range(8):
        while match.advance(match.bot_move()) is not None and match.decision.kind != "stroke":
            pass
        at = replace(
            ball_odds.matchup(match.game.rules, match.view(None)), sticky=situation, free_hit=match.seq % 2 > 0
        )
        for pick in ((one, *stroke) for one in kit.deliveries for stroke in STROKES.values()):
            each = [
                (chance, ball_odds.before_the_dice(kit, ball_odds.imagined(kit, at, *pick, *card)))
                for card, chance in ball_odds._over_deck(kit).items()
            ]
            shown = ball_odds.before_the_card(kit, at, *pick)
            assert astuple(shown) == pytest.approx(astuple(ball_odds._weighted(each)))
