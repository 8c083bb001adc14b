"""Bowling: five cards, a sum, a row of the book, and a line in the scorebook."""

from msgspec import to_builtins

from cricket_engine.games.stumped.book import Play, row_number
from cricket_engine.games.stumped.clock import end_over
from cricket_engine.games.stumped.components import Card, Modifier
from cricket_engine.games.stumped.positions import BOWLER, KEEPER, POSTS
from cricket_engine.games.stumped.rules import Rules
from cricket_engine.games.stumped.state import Reading, StumpedState, tell
from cricket_engine.play.crease import OUT_ON_A_FREE_HIT
from cricket_engine.play.events import Log
from cricket_engine.scoring.entries import Entry, Wicket
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import BALLS_PER_OVER

CARDS_A_BALL = 5
OVERS_A_BALL_LASTS = 80
_EXTRAS = {"wide": "wides", "bye": "byes", "leg bye": "leg_byes"}
_SETTLED = Modifier("t20", "settling", 0, 0, 0.0)


def conditions(rules: Rules, state: StumpedState, innings: Innings) -> tuple[dict[str, int], float]:
    """The shifts by name, and the tilt, that hold for all batters and bowlers in this over."""
    over = state.crease.over
    found = [rules.pitches.get(-1 if state.pitch is None else state.pitch)]
    if innings.super_over:
        found += rules.phases[-1:]
    else:
        age = state.overs_today if rules.printed and rules.overs is None else over
        if not rules.printed and rules.overs is None:
            age %= OVERS_A_BALL_LASTS
        gone = 100 * over * BALLS_PER_OVER // innings.ball_limit if innings.ball_limit else 0
        found += [stage for stage in rules.new_ball if age < stage.at][:1]
        found += [phase for phase in rules.phases if phase.at <= gone][-1:]
        found.append(rules.innings.get(len(state.record.innings)))
    shifts: dict[str, int] = {}
    tilt = 0.0
    for modifier in found:
        if modifier is not None:
            shifts[modifier.kind] = modifier.shift
            tilt += modifier.tilt
    if rules.tactics:
        tactic = rules.kit.tactics[state.intent, state.field]
        shifts["tactics"] = tactic.shift
        tilt += tactic.tilt
    return shifts, tilt


def bowl(rules: Rules, state: StumpedState, log: Log, typed: tuple[Card, int] | None = None) -> None:
    """Bowl until somebody has something to decide. `typed` is one ball's first card and number, from a real table."""
    innings, crease, deck = state.record.innings[-1], state.crease, rules.kit.deck
    tally, batters, over = innings.tally, rules.ratings[innings.side], crease.over
    bowler = rules.ratings[1 - innings.side][crease.bowler]
    shifts, tilt = conditions(rules, state, innings)
    shift, realism, book_at = sum(shifts.values()), rules.realism, rules.book.at
    settling = () if innings.super_over else rules.settling
    one_ball = typed or state.intent_stands == "ball" or state.field_stands == "ball"
    if not tally.overs or tally.overs[-1].number != over:
        state.readings = []
    while True:
        if typed is None:
            first, second, third, fourth, fifth = cards = state.draw(CARDS_A_BALL)
            card, top = deck[first], rules.kit.tops[first]
            drawn = (
                1000 * deck[second].thousands + 100 * deck[third].digit + 10 * deck[fourth].digit + deck[fifth].digit
            )
        else:
            cards, (card, drawn), top = [], typed, typed[0].top
        batter, line, uses = batters[crease.striker], tally.batters.get(crease.striker), card.uses
        points = batter.bat if uses == "BATSMAN" else bowler.bowl if uses == "BOWLER" else batter.bat + bowler.bowl
        rating = 100 * points + card.amount
        faced = line.balls if line else 0
        stage = settling[faced] if faced < len(settling) else _SETTLED
        book = round(tilt + stage.tilt + batter.tempo + bowler.threat if realism else tilt)
        row = row_number(drawn, rating + shift + stage.shift)
        play = book_at(book)[row]

        entry = Entry(
            over, crease.striker, crease.non_striker, crease.bowler, play.runs, play.boundary, play.row.text,
            play.direction,
        )  # fmt: skip
        if not play.plain or crease.free_hit or state.replacements:
            _complete(rules, state, innings, play, entry)
        innings.add(entry)
        state.readings.append(Reading(cards, top, drawn, rating, shifts, stage.shift, book, row, entry.text))
        if log is not None:
            _tell_ball(rules, state, innings, entry, log)
        if card.event:
            _call_event(rules, state, innings, play, entry)
        crease.follow(
            entry, rules.free_hits, crossed=bool(entry.wickets) and play.row.wicket == "run out" and row % 4 < 2
        )
        if crease.over != over or entry.wickets or one_ball or card.event or innings.target_reached:
            break
    _lapse_orders(state, everything=crease.over != over or bool(entry.wickets))
    if crease.over != over:
        end_over(rules, state, log)


def fielder_at(rules: Rules, state: StumpedState, side: int, post: str) -> str:
    """Who holds a post for this ball: a substitute, if its own fielder is off hurt."""
    lineup, bowler = state.lineups[side], state.crease.bowler
    if post == BOWLER:
        return bowler
    player = lineup.keeper if post == KEEPER else lineup.fielders[POSTS.index(post)]
    if player == bowler:
        player = lineup.fielders[-1]
    if state.fit(side, [player]):
        return player
    named = state.record.sides[side]
    bench = (other for other in rules.squads[side] if other not in named.players and other not in lineup.substitutes)
    return next(bench, "substitute")


def _lapse_orders(state: StumpedState, everything: bool) -> None:
    if everything or state.intent_stands == "ball":
        state.intent_stands = ""
    if everything or state.field_stands == "ball":
        state.field_stands = ""


def _complete(rules: Rules, state: StumpedState, innings: Innings, play: Play, entry: Entry) -> None:
    """Whatever a ball has besides runs off the bat."""
    row = play.row
    entry.free_hit = state.crease.free_hit
    entry.replacements, state.replacements = tuple(state.replacements), []
    if row.extra == "no-ball":
        entry.no_balls = 1
    elif row.extra:
        setattr(entry, _EXTRAS[row.extra], row.runs)
    if not row.wicket:
        return
    if entry.free_hit and row.wicket not in OUT_ON_A_FREE_HIT:
        entry.text += " But it is a free hit: not out."
    elif innings.target is not None and innings.tally.runs + entry.total >= innings.target:
        entry.text += " But the winning run came first: not out."
    else:
        entry.wickets = (_wicket(rules, state, 1 - innings.side, play, entry),)


def _wicket(rules: Rules, state: StumpedState, fielding: int, play: Play, entry: Entry) -> Wicket:
    kind, post = play.row.wicket, play.post
    if kind == "caught and bowled" or (kind, post) == ("caught", BOWLER):
        return Wicket(entry.batter, "caught and bowled")
    out = entry.non_striker if kind == "run out" and play.row.number % 2 else entry.batter
    post = KEEPER if kind == "stumped" else post if kind in ("caught", "run out") else ""
    if not post:
        if kind == "caught":
            state.steps.append(("catcher", fielding))
        return Wicket(out, kind)
    fielder, named = fielder_at(rules, state, fielding, post), state.record.sides[fielding]
    if fielder not in named.players and fielder in rules.squads[fielding]:
        named.substitutes[fielder] = rules.name(fielding, fielder)
    return Wicket(out, kind, (fielder,))


def _call_event(rules: Rules, state: StumpedState, innings: Innings, play: Play, entry: Entry) -> None:
    if innings.super_over or not (rules.rain or rules.injuries):
        return
    state.involved = {"batter": entry.batter, "bowler": entry.bowler}
    if play.post:
        state.involved["fielder"] = fielder_at(rules, state, 1 - innings.side, play.post)
    state.steps.append(("event", 1 - innings.side))


def _tell_ball(rules: Rules, state: StumpedState, innings: Innings, entry: Entry, log: Log) -> None:
    reading, crease = state.readings[-1], state.crease
    bowler, batter = rules.name(1 - innings.side, entry.bowler), rules.name(innings.side, entry.batter)
    faces = [rules.kit.deck[card] for card in reading.cards]
    tell(
        log,
        "wicket" if entry.wickets else "ball",
        f"{entry.over}.{crease.ball + 1} {bowler} to {batter}: {entry.text}",
        reading=to_builtins(reading),
        total=reading.total,
        cards=[{"top": face.top, "thousands": face.thousands, "digit": face.digit} for face in faces],
        symbol=entry.symbol,
        direction=entry.direction,
    )
