"""A view, laid out for the table's template."""

from typing import Any

from cricket_engine.games.runs_on_the_board.board import field_of
from cricket_engine.games.runs_on_the_board.commentary import explain
from cricket_engine.games.runs_on_the_board.components import Components
from cricket_engine.games.runs_on_the_board.drawing import flight, ground, marker
from cricket_engine.games.runs_on_the_board.faces import Face, bonus_face, delivery_face, prospects, stroke_face
from cricket_engine.games.runs_on_the_board.squad import BOWLING_DRAW, KIND_NAMES, PLAIN_DRAW, Cricketer, Kind
from cricket_engine.games.runs_on_the_board.state import Ball, Rules
from cricket_engine.games.runs_on_the_board.view import Hand, View
from cricket_engine.play.decisions import Decision

_CODES = {"batsman": "BT", "all-rounder": "AR", "keeper": "WK", "fast": "BW", "spin": "BW"}
_FIELD_IS_SET = ("batting-discard", "delivery", "stroke")


def draw_table(rules: Rules, view: View, decision: Decision | None) -> dict[str, Any]:
    components = rules.components
    batter = rules.squads[view.batting_side].players.get(view.striker)
    bowler = rules.squads[1 - view.batting_side].players.get(view.bowler)
    kind = bowler.kind if bowler else "player"
    return {
        "solo": rules.solo,
        "advanced": rules.advanced,
        "ratings": rules.ratings,
        "ground": ground(components),
        "fielders": [marker(spot) for spot in view.field],
        "named_fields": [{"name": field.name, "spots": " ".join(field.spot_ids)} for field in components.fields],
        "had_an_over": any(ball.innings == view.innings for ball in view.last_over),
        "batter": batter and _player(batter),
        "bowler": bowler and _player(bowler),
        "delivery": view.delivery and delivery_face(components.delivery[view.delivery], kind),
        "stroke": view.stroke and stroke_face(components.stroke[view.stroke]),
        "batting": _hand(components, view.batting, _strokes(components, view, kind)),
        "bowling": _hand(
            components, view.bowling, [delivery_face(components.delivery[card], kind) for card in view.bowling.cards]
        ),
        "balls": [_replay(components, ball) for ball in _balls_on_show(view)],
        "players": _players_on_offer(rules, decision),
    }


def _balls_on_show(view: View) -> tuple[Ball, ...]:
    return view.this_over or view.last_over


def _strokes(components: Components, view: View, bowler: Kind) -> list[Face]:
    strokes = [components.stroke[card] for card in view.batting.cards]
    if view.phase not in _FIELD_IS_SET:
        return [stroke_face(stroke) for stroke in strokes]
    field, laid = field_of(view.field), components.delivery.get(view.delivery)
    return [stroke_face(stroke) | prospects(components, stroke, field, bowler, laid) for stroke in strokes]


def _hand(components: Components, hand: Hand, faces: list[Face]) -> dict[str, Any]:
    return {
        "cards": faces,
        "bonus": [bonus_face(components, card) for card in hand.bonus],
        "backs": list(range(hand.size - len(hand.cards))),
        "bonus_backs": list(range(hand.bonus_size - len(hand.bonus))),
    }


def _player(player: Cricketer) -> dict[str, Any]:
    cards, bonus_cards = BOWLING_DRAW.get(player.kind, PLAIN_DRAW)
    return {
        "id": player.id,
        "name": player.name,
        "kind": player.kind,
        "kind_name": KIND_NAMES[player.kind],
        "code": _CODES.get(player.kind, ""),
        "bat_stars": player.bat_stars,
        "bowl_stars": player.bowl_stars,
        "overseas": player.overseas,
        "bowling_draw": f"{cards} + {bonus_cards}",
    }


def _players_on_offer(rules: Rules, decision: Decision | None) -> list[dict[str, Any]]:
    if decision is None or decision.kind not in ("eleven", "bowler"):
        return []
    return [_player(player) for player in rules.squads[decision.seat].players.values()]


def _replay(components: Components, ball: Ball) -> dict[str, Any]:
    steps = [
        {"kind": kind, "die": die, "text": explain((kind, outcome, die), ball, components)}
        | ({"out": outcome in components.given_out} if kind == "verdict" else {})
        for kind, outcome, die in ball.steps
    ]
    mood = "wicket" if "W" in ball.symbol else "boundary" if ball.call in ("FOUR", "SIX") else "plain"
    return {
        "key": f"{ball.innings}-{ball.entry}",
        "over": ball.over + 1,
        "symbol": ball.symbol,
        "call": ball.call,
        "mood": mood,
        "delivery": delivery_face(components.delivery[ball.delivery]),
        "stroke": stroke_face(components.stroke[ball.stroke]),
        "steps": steps,
        "flight": flight(ball),
        "in_air": ball.in_air,
        "fielders": [marker(spot) for spot in ball.field],
        "fielder": ball.fielder,
    }
