"""What every game must do, checked by playing it at random under each preset and format."""

from collections import Counter

import msgspec
import pytest

from cricket_engine.errors import MoveError
from cricket_engine.play.events import SCORING
from cricket_engine.play.match import Match, simulate
from cricket_engine.play.orders import Orders
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import all_games, new_setup
from cricket_engine.scoring.scorecard import scorecard
from tests.support import toy_game
from tests.support.teams import HARBOUR, UPLANDS, make_team

MOST_MOVES = 20_000
# Saving and re-dealing cost time in proportion to the match so far, so long formats are sampled after this move.
CHECK_EVERY_MOVE_UNTIL = 400
LOOKS_AT_EACH_KIND = 4  # of decision, beside those at every third move, which a cycle of three could always dodge
GAMES = all_games() | {"toy": toy_game.ToyGame}  # it is the model for a new game
ALL_RULES = [
    pytest.param(key, preset.key, format_, id=f"{key}-{preset.key}-{format_}")
    for key, game in GAMES.items()
    for preset in game.info.presets
    for format_ in preset.formats or (*game.info.formats, *(["3"] if game.info.any_overs else []))
]
encode = msgspec.json.encode


@pytest.fixture(autouse=True)
def _with_the_toy(monkeypatch):
    toy_game.register(monkeypatch)


def seen_by(match, seat):
    """All that the site would send to a seat."""
    decision, view = match.decision, match.view(seat)
    own = decision if decision.seat == seat else None
    private = [own, match.prompt()] if own else []
    public = [match.record, match.state.crease, decision.seat, decision.kind]
    return encode([view, match.game.scene(view, own), *private, *public], enc_hook=repr)


def assert_views_leak_nothing(setup, match, saved, dice):
    for seat in (0, 1, None):
        other = Match.load(setup, saved)
        other.game.redeal(other.state, seat, dice)
        redealt = other.dump()
        assert redealt != saved
        assert seen_by(Match.load(setup, redealt), seat) == seen_by(match, seat)


def assert_refusals_change_nothing(match, saved):
    decision = match.decision
    attempts = [(1 - decision.seat, decision.default)]
    attempts += [(decision.seat, bad) for bad in (None, 7, {"a": 1}, "no such move", ["no such move"], [["x"]])]
    attempts += [(decision.seat, barred) for barred in match.prompt().unavailable]
    for seat, move in attempts:
        with pytest.raises(MoveError):
            match.play(seat, move)
    assert match.dump() == saved


def assert_runs_add_up(record):
    for innings, card in zip(record.innings, scorecard(record).innings, strict=True):
        extras = card.extras
        assert card.runs == sum(entry.total for entry in innings.entries)
        assert card.runs == sum(line.runs for line in card.batting) + sum(msgspec.structs.astuple(extras))
        assert card.runs == sum(line.runs for line in card.bowling) + extras.byes + extras.leg_byes + extras.penalty
        assert card.wickets == sum(line.out for line in card.batting) <= innings.wicket_limit
        assert {line.id for line in card.batting} <= record.sides[innings.side].players.keys()
        assert {line.id for line in card.bowling} <= record.sides[1 - innings.side].players.keys()


@pytest.mark.parametrize(("game", "rules", "format_"), ALL_RULES)
def test_random_play_keeps_the_contract(game, rules, format_):
    setup = new_setup(game, HARBOUR, UPLANDS, rules=rules, format=format_)
    dice, moves, met, scored = Dice.named(1, "test"), [], Counter(), 0
    match, reloaded = Match.start(setup, 1), Match.start(setup, 1)
    while (decision := match.decision) is not None:
        assert match.seq < MOST_MOVES
        decision.check(decision.default)
        assert match.prompt().labels.keys() >= set(decision.options)
        met[decision.kind] += 1
        is_new = met[decision.kind] <= LOOKS_AT_EACH_KIND
        if is_new or match.seq < CHECK_EVERY_MOVE_UNTIL or match.seq % 50 == 0:
            saved = match.dump()
            assert reloaded.dump() == saved
            reloaded = Match.load(setup, saved)
            if is_new or match.seq % 3 == 0:
                assert_refusals_change_nothing(match, saved)
                assert_views_leak_nothing(setup, match, saved, dice)
        moves.append(decision.sample(dice))
        events = match.play(decision.seat, moves[-1])
        assert all(event.text for event in events)
        scored += sum(event.kind in SCORING for event in events if event.visible_to(None))
        assert scored == sum(len(innings.entries) for innings in match.record.innings)
        reloaded.advance(moves[-1])
    assert match.record.result is not None
    assert reloaded.dump() == match.dump() == Match.replay(setup, 1, moves).dump()
    assert_runs_add_up(match.record)


@pytest.mark.parametrize(("game", "rules", "format_"), ALL_RULES)
def test_no_event_or_view_holds_the_dice(game, rules, format_):
    """A move's public events may reveal cards, but never the dice from which later ones could be worked out."""
    match = Match.start(new_setup(game, HARBOUR, UPLANDS, rules=rules, format=format_), 2, events := [])
    secrets = dice_keys(msgspec.json.decode(match.dump()))
    while match.decision is not None:
        match.advance(match.decision.default, events)
    published = encode([events, match.record, match.view(None), match.view(0), match.view(1)]).decode()
    assert len(secrets) > 2
    assert not [key for key in secrets if key in published]


def dice_keys(node):
    if isinstance(node, dict):
        return [node["key"]] if {"key", "blocks", "pool"} <= node.keys() else dice_keys(list(node.values()))
    return [key for item in node for key in dice_keys(item)] if isinstance(node, list) else []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bot", ["random", "steady"])
def test_a_short_squad_can_play_a_copy_of_itself(game, bot):
    short = make_team(size=4)
    record = simulate(new_setup(game, short, short, league=True), 3, (bot, "steady"))
    assert record.result is not None
    assert_runs_add_up(record)


@pytest.mark.parametrize("game", GAMES)
def test_a_managers_openers_and_first_bowler_are_obeyed(game):
    def orders(team):
        ids = [player.id for player in team.players]
        return Orders(eleven=(ids[3], ids[2], *ids[:2], *ids[4:11]), bowling=(ids[7],))

    setup = new_setup(game, HARBOUR, UPLANDS, orders=(orders(HARBOUR), orders(UPLANDS)), league=True)
    for innings in simulate(setup, 4).main_innings:
        assert set(list(innings.tally.batters)[:2]) == set(setup.orders[innings.side].eleven[:2])
        assert innings.entries[0].bowler == setup.orders[1 - innings.side].bowling[0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bots", [("steady", "steady"), ("random", "steady")])
def test_a_simulation_is_the_match_that_would_have_been_watched(game, bots):
    setup, moves = new_setup(game, HARBOUR, UPLANDS, format="t20", league=True), []
    record, watched = simulate(setup, 6, bots, moves=moves), Match.start(setup, 6)
    for move in moves:
        assert watched.advance(watched.bot_move(bots[watched.decision.seat]), []) == move
    assert (record.innings, record.result) == (watched.record.innings, watched.record.result)
