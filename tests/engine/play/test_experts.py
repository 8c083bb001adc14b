"""What every game's `expert` must do. Its strength is measured by benchmarks/experts.py."""

import pytest

from cricket_engine.play.match import Match, simulate
from cricket_engine.play.orders import Orders
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import all_games, new_setup
from tests.support.teams import HARBOUR, UPLANDS, make_team

ALL_PRESETS = [(key, preset.key) for key, game in all_games().items() for preset in game.info.presets]
TIMES_FOR_EACH_KIND = 4


def short_setup(game, rules=None, home=HARBOUR, away=UPLANDS, **more):
    info = all_games()[game].info
    preset = info.preset(rules)
    format_ = "3" if info.any_overs and not preset.formats else (preset.formats or info.formats)[0]
    return new_setup(game, home, away, rules=rules, format=format_, **more)


def positions(setup, seed):
    """From a whole match between steady bots: a few of each kind of decision, for each seat, spread through it."""
    match, saves = Match.start(setup, seed), {}
    while (decision := match.decision) is not None:
        saves.setdefault((decision.kind, decision.seat), []).append(match.dump())
        match.advance(match.bot_move())
    return [saved for alike in saves.values() for saved in alike[:: -max(1, len(alike) // TIMES_FOR_EACH_KIND)]]


@pytest.mark.parametrize(("game", "rules"), ALL_PRESETS)
def test_redealing_what_a_bot_cannot_see_never_changes_its_move(game, rules):
    setup, dice = short_setup(game, rules), Dice.named("redeal")
    for saved in positions(setup, 1):
        match = Match.load(setup, saved)
        match.game.redeal(match.state, match.decision.seat, dice)
        redealt = match.dump()
        assert redealt != saved
        for bot in ("steady", "expert"):
            move = Match.load(setup, saved).bot_move(bot)
            assert Match.load(setup, redealt).bot_move(bot) == move
            match.decision.check(move)


@pytest.mark.parametrize("game", all_games())
def test_the_other_managers_tactic_never_change_its_move(game):
    setup = short_setup(game)
    ordered = short_setup(game, orders=(Orders(), Orders(tactic="attacking")))
    for saved in positions(setup, 2):
        if (match := Match.load(setup, saved)).decision.seat == 0:
            assert Match.load(ordered, saved).bot_move("expert") == match.bot_move("expert")


@pytest.mark.parametrize("game", all_games())
def test_it_remembers_nothing_and_can_play_with_a_short_squad(game):
    setup, moves = short_setup(game, home=make_team(size=4), league=True), []
    simulate(setup, 3, ("expert", "steady"), moves=moves)
    match = Match.start(setup, 3)
    for move in moves[:150]:
        match = Match.load(setup, match.dump())
        assert match.advance(match.bot_move(("expert", "steady")[match.decision.seat])) == move


@pytest.mark.parametrize("game", all_games())
def test_a_hint_is_legal_and_changes_nothing(game):
    setup = short_setup(game)
    for saved in positions(setup, 4)[::3]:
        match = Match.load(setup, saved)
        assert match.decision.check(match.hint()) == match.decision.check(match.hint())
        assert match.dump() == saved
