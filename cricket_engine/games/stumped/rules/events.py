"""The cards that are drawn outside a ball: for the pitch, the event check, rain and injuries."""

from cricket_engine.games.stumped.rules.changes import has_ended
from cricket_engine.games.stumped.rules.kit import PITCHES, PRINTED_INJURY, PRINTED_RAIN, time_out
from cricket_engine.games.stumped.rules.match_rules import Rules
from cricket_engine.games.stumped.rules.state import FOR_THE_MATCH, StumpedState, tell
from cricket_engine.games.stumped.rules.weather import lose_overs
from cricket_engine.play.crease import VACANT
from cricket_engine.play.decisions import Choose
from cricket_engine.play.events import Log

# Injuries that would leave a side with fewer are ignored, so that it can always bat and bowl.
FEWEST_FIT = 7
_DIGITS = tuple(map(str, range(10)))
_THREE_DIGITS = tuple(f"{number:03}" for number in range(1000))


def ask_card(rules: Rules, state: StumpedState, kind: str, seat: int) -> Choose:
    """Drawn here, it is a question with one answer; the table companion asks what was drawn."""
    options = _DIGITS[:5] if kind == "pitch" else _THREE_DIGITS if kind == "event" and not rules.printed else _DIGITS
    if rules.companion:
        stopper = next(line.digit for line in rules.kit.events if line.rain_stops)
        return Choose(seat, kind, options, options[stopper if kind == "rain" else len(options) // 2])
    drawn, deck = "", rules.kit.deck
    for card in state.draw(len(options[0])):
        drawn += _DIGITS[deck[card].thousands if kind == "pitch" else deck[card].digit]
    return Choose(seat, kind, (drawn,), drawn)


def set_pitch(rules: Rules, state: StumpedState, seat: int, drawn: str, log: Log) -> None:
    state.pitch = int(drawn)
    state.record.notes.append(f"The pitch was {PITCHES[state.pitch]}.")
    tell(log, "pitch", f"The pitch card is a {drawn}: a {PITCHES[state.pitch]} pitch.", drawn=drawn)


def check_event(rules: Rules, state: StumpedState, seat: int, drawn: str, log: Log) -> None:
    number, rates = int(drawn), rules.kit.event_rates[rules.rating_set]
    if rules.printed:
        rain, injury = number == PRINTED_RAIN, number == PRINTED_INJURY
    else:
        rain, injury = number < rates.rain, number >= 1000 - rates.injury
    effect = "nothing happens"
    if rain and rules.rain:
        effect = "rain stops play"
        state.steps.append(("rain", seat))
    elif injury and rules.injuries:
        effect = "somebody is hurt"
        state.steps.append(("injury", seat))
    tell(log, "event", f"The event check is {drawn}: {effect}.", drawn=drawn)


def rain_on(rules: Rules, state: StumpedState, seat: int, drawn: str, log: Log) -> None:
    state.shower += 1 if rules.printed else rules.kit.event_rates[rules.rating_set].overs_a_card
    left = rules.match_overs - state.clock
    stops = rules.kit.events[int(drawn)].rain_stops
    tell(log, "rain_card", f"The rain card is {drawn}: it {'stops' if stops else 'goes on'}.", drawn=drawn)
    if stops or state.shower >= left:
        lose_overs(rules, state, min(state.shower, left), log)
        state.shower = 0
    else:
        state.steps.append(("rain", seat))


def injure(rules: Rules, state: StumpedState, seat: int, drawn: str, log: Log) -> None:
    line, innings, crease = rules.kit.events[int(drawn)], state.record.innings[-1], state.crease
    side = innings.side if line.injured == "batter" else 1 - innings.side
    lineup, player = state.lineups[side], state.involved.get(line.injured)
    fit = state.fit(side, lineup.eleven)
    if player is None or player not in fit or len(fit) <= FEWEST_FIT:
        tell(log, "injury", f"The injury card is {drawn}, for the {line.injured}: it is ignored.", drawn=drawn)
        return
    lineup.hurt[player] = state.clock + line.overs_out if line.overs_out else FOR_THE_MATCH
    note = f"{rules.name(side, player)} was hurt, and out for {time_out(line.overs_out)}."
    state.record.notes.append(note)
    if not line.overs_out:
        state.record.sides[side].hurt.append(player)
    tell(log, "injury", note, drawn=drawn, side=side, player=player)
    if side != innings.side:
        if crease.bowler == player:
            crease.bowler = VACANT
    elif player in (crease.striker, crease.non_striker) and not has_ended(state, innings):
        innings.retire(player)
        crease.remove(player)
        crease.waiting.append(player)
        state.intent_stands = state.field_stands = ""
