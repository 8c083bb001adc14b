"""Bowling: five cards, a sum, a row of the book, and a line in the scorebook."""

from msgspec import to_builtins

from cricket_engine.games.stumped.rules.box.book import Play, row_number
from cricket_engine.games.stumped.rules.box.components import LAST_ROW, NumberCard
from cricket_engine.games.stumped.rules.box.positions import BOWLER, KEEPER, POSTS
from cricket_engine.games.stumped.rules.clock import end_over
from cricket_engine.games.stumped.rules.kit import lead
from cricket_engine.games.stumped.rules.match_rules import Rules
from cricket_engine.games.stumped.rules.modifiers import SUPER_OVER
from cricket_engine.games.stumped.rules.state import Reading, StumpedState, tell
from cricket_engine.games.stumped.rules.weather import update_par
from cricket_engine.play.crease import OUT_ON_A_FREE_HIT
from cricket_engine.play.events import Log
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.scoring.innings import Innings

CARDS_A_BALL = 5
_NO_TARGET = 1_000_000
_EXTRAS = {"wide": "wides", "bye": "byes", "leg bye": "leg_byes"}


def bowl(
    rules: Rules, state: StumpedState, innings: Innings, log: Log, typed: tuple[NumberCard, int] | None = None
) -> None:
    """Bowl until somebody has something to decide. `typed` is one ball's first card and number, from a real table."""
    # This loop is most of a simulation's time, so all that it needs is fetched first.
    crease, tally, entries = state.crease, innings.tally, innings.entries
    over, bowling, lines = crease.over, crease.bowler, tally.batters
    deck, book_at = state.deck, rules.book.at_tilt
    leads, thousands, hundreds, tens, units = rules.kit.entries
    batters = rules.facings[innings.side].get(bowling) or rules.facing(innings.side, bowling)
    skill, threat = rules.bowling[1 - innings.side][bowling]
    number = SUPER_OVER if innings.super_over else len(state.record.innings)
    in_force = rules.in_force(
        state.pitch, number, innings.ball_limit, over, state.overs_today, tally.wickets, state.intent, state.field
    )
    shift, settling, settled_after = in_force.shift, in_force.settling, len(in_force.settling)
    target = innings.target or _NO_TARGET
    stop_at = 0 if typed or state.intent_stands == "ball" or state.field_stands == "ball" else target
    unusual = log is not None or crease.free_hit or state.replacements != []
    figures, over_line = tally.open_lines(over, crease.striker, crease.non_striker, bowling)
    if not entries or entries[-1].over != over:
        state.readings = []
    used, on_show = 0, rules.on_show  # cards leave the deck together, once the bowling stops
    while True:
        if typed is None:
            if used + CARDS_A_BALL > len(deck):
                del deck[:used]
                used = 0
                state.reshuffle()
            top, by_batter, by_bowler, amount, event = leads[deck[used]]
            drawn = units[deck[used + 4]] + tens[deck[used + 3]] + hundreds[deck[used + 2]] + thousands[deck[used + 1]]
            used += CARDS_A_BALL
        else:
            (top, by_batter, by_bowler, amount, event), drawn = lead(typed[0]), typed[1]
        striker = crease.striker
        line = lines[striker]
        bat, tempo, local, here = batters[striker]
        rating = by_batter * bat + by_bowler * skill + amount
        unsettled, tilt = settling[line.balls] if line.balls < settled_after else in_force.settled
        tilt += tempo + threat
        row = drawn + rating + shift + unsettled + local
        if row < 1 or row > LAST_ROW:
            row = row_number(drawn, row - drawn)
        play = book_at(tilt)[row]

        runs = play.runs
        entry = ScoreEntry(over, striker, crease.non_striker, bowling, runs, play.boundary, play.text, play.direction)
        if on_show or (not play.plain and play.row.wicket):  # the row picks the default catcher
            cards, shifts = deck[used - CARDS_A_BALL : used], in_force.shifts | here.shifts
            state.readings.append(Reading(cards, top, drawn, rating, shifts, unsettled, tilt, row, play.text))
        if play.plain and not (event or unusual) and tally.runs + runs < target:
            entries.append(entry)
            tally.add_stroke(line, figures, over_line, runs, play.boundary)
            if crease.count_ball(runs):
                break
        else:
            _complete(rules, state, innings, play, entry, event, log)
            if event or entry.wickets or crease.over != over:
                break
            unusual = log is not None or crease.free_hit
        if tally.runs >= stop_at:
            break
    del deck[:used]
    _after_balls(rules, state, crease.over != over, entry.wickets != (), log)


def fielder_at(rules: Rules, state: StumpedState, side: int, post: str) -> str:
    """Who holds a post for this ball: a substitute, if its own fielder is off hurt."""
    lineup, bowler = state.lineups[side], state.crease.bowler
    if post == BOWLER:
        return bowler
    player = lineup.keeper if post == KEEPER else lineup.fielders[POSTS.index(post)]
    if player == bowler:
        player = lineup.fielders[-1]
    if not lineup.hurt or state.fit(side, [player]):
        return player
    named = state.record.sides[side]
    bench = (other for other in rules.squads[side] if other not in named.players and other not in lineup.substitutes)
    return next(bench, "substitute")


def _after_balls(rules: Rules, state: StumpedState, over_ended: bool, wicket: bool, log: Log) -> None:
    if over_ended or wicket or state.intent_stands == "ball":
        state.intent_stands = ""
    if over_ended or wicket or state.field_stands == "ball":
        state.field_stands = ""
    if state.par is not None:
        update_par(rules, state)
    if over_ended:
        end_over(rules, state, log)


def _complete(
    rules: Rules, state: StumpedState, innings: Innings, play: Play, entry: ScoreEntry, event: bool, log: Log
) -> None:
    """Score a ball that has more to it than runs off the bat, or that wins the match."""
    row = play.row
    if event:
        _call_event(rules, state, innings, play, entry)
    entry.free_hit = state.crease.free_hit
    if state.replacements:
        entry.replacements, state.replacements = tuple(state.replacements), []
    if row.extra == "no-ball":
        entry.no_balls = 2 if rules.in_sets else 1
    elif row.extra:
        setattr(entry, _EXTRAS[row.extra], row.runs)
    if row.wicket and entry.free_hit and row.wicket not in OUT_ON_A_FREE_HIT:
        entry.text += " But it is a free hit: not out."
    elif row.wicket:
        entry.wickets = (_wicket(rules, state, 1 - innings.side, play, entry),)
    innings.add(entry)
    if entry.wickets and entry.wickets[0].kind == "caught" and not entry.wickets[0].fielders:
        state.steps.insert(0, ("catcher", 1 - innings.side))
    if rules.on_show:
        state.readings[-1].text = entry.text
        if log is not None:
            _tell_ball(rules, state, innings, entry, log)
    state.crease.follow(entry, rules.free_hits, play.crossed and entry.wickets != ())


def _wicket(rules: Rules, state: StumpedState, fielding: int, play: Play, entry: ScoreEntry) -> Wicket:
    kind, post = play.row.wicket, play.post
    if kind == "caught and bowled" or (kind, post) == ("caught", BOWLER):
        return Wicket(entry.batter, "caught and bowled")
    out = entry.non_striker if kind == "run out" and play.row.number % 2 else entry.batter
    post = KEEPER if kind == "stumped" else post if kind in ("caught", "run out") else ""
    if not post:
        return Wicket(out, kind)
    fielder, named = fielder_at(rules, state, fielding, post), state.record.sides[fielding]
    if fielder not in named.players and fielder in rules.squads[fielding]:
        named.substitutes[fielder] = rules.name(fielding, fielder)
    return Wicket(out, kind, (fielder,))


def _call_event(rules: Rules, state: StumpedState, innings: Innings, play: Play, entry: ScoreEntry) -> None:
    if innings.super_over or not (rules.rain or rules.injuries):
        return
    state.involved = {"batter": entry.batter, "bowler": entry.bowler}
    if play.post:
        state.involved["fielder"] = fielder_at(rules, state, 1 - innings.side, play.post)
    state.steps.append(("event", 1 - innings.side))


def _tell_ball(rules: Rules, state: StumpedState, innings: Innings, entry: ScoreEntry, log: Log) -> None:
    reading, crease = state.readings[-1], state.crease
    bowler, batter = rules.name(1 - innings.side, entry.bowler), rules.name(innings.side, entry.batter)
    faces = [rules.kit.deck[card] for card in reading.cards]
    tell(
        log,
        "wicket" if entry.wickets else "ball",
        f"{entry.over}.{crease.ball + 1} {bowler} to {batter}: {entry.text}",
        reading=to_builtins(reading),
        total=reading.total,
        intent=state.intent,
        field=state.field,
        cards=[{"top": face.top, "thousands": face.thousands, "digit": face.digit} for face in faces],
        symbol=entry.symbol,
        direction=entry.direction,
    )
