"""Bowling: five cards, a sum, a row of the book, and a line in the scorebook."""

from msgspec import to_builtins

from cricket_engine.games.stumped.book import Play, row_number
from cricket_engine.games.stumped.clock import end_over
from cricket_engine.games.stumped.components import LAST_ROW, Card
from cricket_engine.games.stumped.kit import lead
from cricket_engine.games.stumped.modifiers import OVERS_A_BALL_LASTS, SUPER_OVER, InForce
from cricket_engine.games.stumped.positions import BOWLER, KEEPER, POSTS
from cricket_engine.games.stumped.rules import Rules
from cricket_engine.games.stumped.state import Reading, StumpedState, tell
from cricket_engine.games.stumped.weather import update_par
from cricket_engine.play.crease import OUT_ON_A_FREE_HIT
from cricket_engine.play.events import Log
from cricket_engine.scoring.entries import Entry, Wicket
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import BALLS_PER_OVER

CARDS_A_BALL = 5
_A_BALL = slice(CARDS_A_BALL)
_EXTRAS = {"wide": "wides", "bye": "byes", "leg bye": "leg_byes"}


def in_force(rules: Rules, state: StumpedState, innings: Innings) -> InForce:
    """What holds for every batter and bowler in this over."""
    age, gone = state.crease.over, 0
    if balls := innings.ball_limit:
        whole = balls if balls > rules.usual_balls else rules.usual_balls
        gone = 100 * (whole - balls + BALLS_PER_OVER * age) // whole
    else:
        age = state.overs_today if rules.printed else age % OVERS_A_BALL_LASTS
    number = SUPER_OVER if innings.super_over else len(state.record.innings)
    return rules.modifiers.in_force(state.pitch, number, age, gone, innings.tally.wickets, state.intent, state.field)


def bowl(rules: Rules, state: StumpedState, innings: Innings, log: Log, typed: tuple[Card, int] | None = None) -> None:
    """Bowl until somebody has something to decide. `typed` is one ball's first card and number, from a real table."""
    # This loop is most of a simulation's time, so all that it needs is fetched first.
    crease, tally, deck, books = state.crease, innings.tally, state.deck, rules.book.tilted
    leads, thousands, hundreds, tens, units = rules.kit.entries
    over, bowling, target, lines = crease.over, crease.bowler, innings.target, tally.batters
    batters, bowler = rules.charts[innings.side].hitting, rules.ratings[1 - innings.side][bowling]
    shifts, shift, settling = in_force(rules, state, innings)
    skill, threat, realism, free_hits = bowler.bowl, bowler.threat, rules.realism, rules.free_hits
    stop = typed is not None or state.intent_stands == "ball" or state.field_stands == "ball"
    unusual = crease.free_hit or bool(state.replacements)
    if not tally.overs or tally.overs[-1].number != over:
        state.readings = []
    readings, entries = state.readings, innings.entries
    while True:
        if typed is None:
            if len(deck) < CARDS_A_BALL:
                state.reshuffle()
            first, second, third, fourth, fifth = cards = deck[_A_BALL]
            del deck[_A_BALL]
            top, by_batter, by_bowler, amount, event = leads[first]
            drawn = thousands[second] + hundreds[third] + tens[fourth] + units[fifth]
        else:
            cards, (top, by_batter, by_bowler, amount, event), drawn = [], lead(typed[0]), typed[1]
        striker = crease.striker
        bat, tempo = batters[striker]
        rating = by_batter * bat + by_bowler * skill + amount
        unsettled, tilt = settling[lines[striker].balls if striker in lines else 0]
        tilt += tempo + threat if realism else 0
        row = drawn + rating + shift + unsettled
        row = row if 0 < row <= LAST_ROW else row_number(drawn, row - drawn)
        play = books[tilt][row]

        entry = Entry(over, striker, crease.non_striker, bowling, play.runs, play.boundary, play.text, play.direction)
        if event or unusual or not play.plain:
            stop, unusual = _complete(rules, state, innings, play, entry, event) or stop, not entry.legal
        tally.add(entry)
        entries.append(entry)
        readings.append(Reading(cards, top, drawn, rating, shifts, unsettled, tilt, row, entry.text))
        if log is not None:
            _tell_ball(rules, state, innings, entry, log)
        crease.follow(entry, free_hits, play.crossed and entry.wickets != ())
        if stop or crease.over != over or (target and tally.runs >= target):
            break
    _after_balls(rules, state, crease.over != over, entry.wickets != (), log)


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


def _after_balls(rules: Rules, state: StumpedState, over_ended: bool, wicket: bool, log: Log) -> None:
    if over_ended or wicket or state.intent_stands == "ball":
        state.intent_stands = ""
    if over_ended or wicket or state.field_stands == "ball":
        state.field_stands = ""
    if state.par is not None:
        update_par(rules, state)
    if over_ended:
        end_over(rules, state, log)


def _complete(rules: Rules, state: StumpedState, innings: Innings, play: Play, entry: Entry, event: bool) -> bool:
    """Whatever a ball has besides runs off the bat. True if play must stop for it."""
    row = play.row
    if event:
        _call_event(rules, state, innings, play, entry)
    entry.free_hit = state.crease.free_hit
    entry.replacements, state.replacements = tuple(state.replacements), []
    if row.extra == "no-ball":
        entry.no_balls = 1
    elif row.extra:
        setattr(entry, _EXTRAS[row.extra], row.runs)
    if not row.wicket:
        return event
    if entry.free_hit and row.wicket not in OUT_ON_A_FREE_HIT:
        entry.text += " But it is a free hit: not out."
    elif innings.target is not None and innings.tally.runs + entry.total >= innings.target:
        entry.text += " But the winning run came first: not out."
    else:
        entry.wickets = (_wicket(rules, state, 1 - innings.side, play, entry),)
    return event or bool(entry.wickets)


def _wicket(rules: Rules, state: StumpedState, fielding: int, play: Play, entry: Entry) -> Wicket:
    kind, post = play.row.wicket, play.post
    if kind == "caught and bowled" or (kind, post) == ("caught", BOWLER):
        return Wicket(entry.batter, "caught and bowled")
    out = entry.non_striker if kind == "run out" and play.row.number % 2 else entry.batter
    post = KEEPER if kind == "stumped" else post if kind in ("caught", "run out") else ""
    if not post:
        if kind == "caught":
            state.steps.insert(0, ("catcher", fielding))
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
