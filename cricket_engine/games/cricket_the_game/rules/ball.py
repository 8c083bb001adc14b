"""One ball, from the stroke to the outcome (R9-R14). Each step calls the next, or stops to ask a question."""

from cricket_engine.games.cricket_the_game.rules import narration, sticky
from cricket_engine.games.cricket_the_game.rules.board import OVER_THE_ROPE, Sector, nearest_place
from cricket_engine.games.cricket_the_game.rules.components import Effect, Stance
from cricket_engine.games.cricket_the_game.rules.contest import (
    LIGHT_FOOT_RUN_OUT,
    METER_MOVE,
    Flight,
    appeal_roll,
    arm,
    contact_of,
    flight_of,
    leg_byes,
    move_meter,
    review_roll,
    save_roll,
    slips_waiting,
    take_effect,
    throw_roll,
    tries_at_a_catch,
)
from cricket_engine.games.cricket_the_game.rules.dead_ball import fielder_at, keeper, score
from cricket_engine.games.cricket_the_game.rules.kit import PASS
from cricket_engine.games.cricket_the_game.rules.match_rules import Play
from cricket_engine.games.cricket_the_game.rules.rolls import ROLLS, SLIP_CATCH, Roll
from cricket_engine.games.cricket_the_game.rules.skills import FREER_IN_THE_LAST_OVER, SKILLS, has_cause, sides_of
from cricket_engine.games.cricket_the_game.rules.state import Ball, Reroll
from cricket_engine.scoring.overs import BALLS_PER_OVER

PICKS_ON_SHOW = 8


def bowl(play: Play, stroke: Sector, stance: Stance) -> None:
    """Show the delivery, move the meter and turn an Over Deck card."""
    table, crease, state, kit = play.table, play.crease, play.state, play.kit
    delivery, state.picked = state.picked, None
    assert delivery is not None
    batter, bowler = play.rules.at_the_wicket(table, crease)
    edge = play.rules.edge(table, batter, bowler)
    table.ball = ball = Ball(
        batter.id, bowler.id, delivery, stroke, stance, table.field, table.sticky,
        table.confidence[batter.id], crease.free_hit, edge, table.meter,
    )  # fmt: skip
    ball.style = bowler.kind
    row, habits = kit.deliveries[delivery], table.habits
    table.meter = ball.meter = move_meter(table.meter, METER_MOVE[row.match][stroke], ball.sticky)
    habits.balls += 1
    habits.deliveries[delivery] += 1
    habits.sectors[stroke] += 1
    if stroke == row.match:
        habits.read += 1
    elif stroke == row.trap:
        habits.trapped += 1
    table.recent.append((delivery, stroke, stance))
    if len(table.recent) > PICKS_ON_SHOW:
        del table.recent[0]
    if play.log is not None:
        play.log.append(narration.reveal(play.rules, play.table, ball))

    state.deck = state.deck or list(kit.deck)
    ball.card = state.deck.pop(play.dice.below(len(state.deck)))
    if play.log is not None:
        play.log.append(narration.card(play.rules, play.table, ball))
    card = kit.cards[ball.card]
    if card.effect != "none":
        _take_effect(play, ball, card.effect, card.amount)
    if card.card not in kit.offers:
        _roll_dice(play, ball)
    elif len(offers := kit.offers[card.card]) == 1 and offers[0].forfeit == "none":
        gamble(play, ball, offers[0].gamble)
    else:
        play.ask(table.batting ^ (card.deck == "bowling"), "gamble")


def gamble(play: Play, ball: Ball, key: str) -> None:
    if key != PASS:
        ball.gamble, row = key, play.kit.gambles[key]
        if play.attempt(ball, row.name, ROLLS[row.roll]):
            _take_effect(play, ball, row.effect, row.amount)
        else:
            _take_effect(play, ball, row.forfeit, row.forfeit_amount)
    _roll_dice(play, ball)


def _take_effect(play: Play, ball: Ball, effect: Effect, amount: int) -> None:
    take_effect(ball, effect, amount)
    play.table.meter, play.table.confidence[ball.batter] = ball.meter, ball.confidence


def _roll_dice(play: Play, ball: Ball) -> None:
    table, rules = play.table, play.rules
    if "wide" in ball.effects:
        ball.contact = "wide"
        return _dead_bat(play, ball)
    suits = (ball.style, ball.delivery, table.pitch) in play.kit.big_die
    arm(play.kit, ball, rules.batter(table, ball.batter).attitude, suits)
    ball.bowler_die, ball.batter_die = play.dice.roll(ball.sides), play.dice.roll()
    return _judge(play, ball)


def _judge(play: Play, ball: Ball, fresh: bool = True) -> None:
    if fresh:
        ball.contact = contact_of(play.kit, ball, ball.batter_die, ball.bowler_die)
        if play.log is not None:
            play.log.append(narration.dice(play.rules, play.table, ball))
    if ball.bowler_die == 1 and _offer(play, ball, "effort"):
        return
    if ball.contact == "strike":
        ball.distance_die = play.dice.roll()
        _fly(play, ball, flight_of(play.kit, ball))
    elif not _offer(play, ball, "strike"):
        _beaten(play, ball)


def _offer(play: Play, ball: Ball, skill: str, flight: Flight | None = None) -> bool:
    """Stop for a Skill Play card if it can be played now. A side plays at most one on a ball (R46)."""
    table = play.table
    if skill not in table.skills or skill in ball.declined:
        return False
    batting = SKILLS[skill].batting
    for reroll in ball.rerolls:
        if SKILLS[reroll.skill].batting == batting:
            return False
    balls_left = play.state.record.innings[-1].balls_left if skill in FREER_IN_THE_LAST_OVER else None
    if not has_cause(play.kit, ball, skill, balls_left is not None and balls_left <= BALLS_PER_OVER, flight):
        return False
    table.skill = skill
    play.ask(table.batting if batting else 1 - table.batting, "skill")
    return True


def answer_skill(play: Play, ball: Ball, played: bool) -> None:
    skill, play.table.skill = play.table.skill, ""
    die = SKILLS[skill].die
    if played:
        play.table.skills.remove(skill)
        ball.rerolls.append(Reroll(skill, getattr(ball, die)))
        setattr(ball, die, play.dice.roll(sides_of(skill, ball)))
        if play.log is not None:
            play.log.append(narration.skill(play.rules, play.table, ball))
    else:
        ball.declined.append(skill)
    if ball.distance_die:
        (_run_on if ball.bounce_die else _fly)(play, ball, flight_of(play.kit, ball), played)
    else:
        _judge(play, ball, played)


def _fly(play: Play, ball: Ball, flight: Flight, fresh: bool = True) -> None:
    landing = flight.landings[ball.distance_die]
    ball.landed = landing.zone
    if fresh and play.log is not None:
        play.log.append(narration.distance(play.rules, play.table, ball))
    if _offer(play, ball, "grip" if ball.landed == OVER_THE_ROPE else "distance", flight):
        return
    if ball.landed == OVER_THE_ROPE:
        six = flight.finishes[ball.distance_die][1]
        ball.stopped, ball.runs, ball.boundary = six.zone, six.runs, six.boundary
        score(play, ball)
    elif landing.catch and _held(play, ball, "The catch", landing.catch):
        ball.stopped = ball.landed
        _out(play, ball, "caught", fielder_at(play, nearest_place(ball.field, ball.stroke, ball.landed)))
    else:
        ball.bounce_die = play.dice.roll()
        _run_on(play, ball, flight)


def _run_on(play: Play, ball: Ball, flight: Flight, fresh: bool = True) -> None:
    finish = flight.finishes[ball.distance_die][ball.bounce_die]
    ball.stopped, ball.runs, ball.boundary = finish.zone, finish.runs, finish.boundary
    if fresh and play.log is not None:
        play.log.append(narration.bounce(play.rules, play.table, ball))
    if _offer(play, ball, "dive" if ball.boundary else "bounce", flight):
        return
    if "overthrow" in ball.effects:
        ball.runs += finish.overthrow
    if finish.extra_run == "none" or _already_won(play, ball):
        score(play, ball)
    elif finish.extra_run == "forced" or throw_roll(play.kit, ball) is None:
        run_again(play, ball)
    else:
        play.ask(play.table.batting, "run")


def _already_won(play: Play, ball: Ball) -> bool:
    innings = play.state.record.innings[-1]
    if innings.target is None:
        return False
    extra = ball.contact == "wide" or "no-ball" in ball.effects
    return innings.tally.runs + ball.runs + extra >= innings.target


def run_again(play: Play, ball: Ball) -> None:
    """Try for one more. The striker is the one in danger."""
    struck = ball.contact == "strike"
    if _already_won(play, ball):
        score(play, ball)
    elif play.attempt(ball, "The run-out", throw_roll(play.kit, ball) if struck else LIGHT_FOOT_RUN_OUT):
        thrower = fielder_at(play, nearest_place(ball.field, ball.stroke, ball.stopped)) if struck else keeper(play)
        _out(play, ball, "run out", thrower)
    else:
        ball.runs += 1
        ball.ran_extra = True
        score(play, ball)


def _held(play: Play, ball: Ball, purpose: str, roll: Roll | None) -> bool:
    tries = tries_at_a_catch(ball.sticky)
    while tries and not play.attempt(ball, purpose, roll):
        tries -= 1
    return tries > 0


def _beaten(play: Play, ball: Ball) -> None:
    """A Block, a Miss or a wide."""
    if ball.contact == "block":
        if "bat-pad" in ball.effects and not ball.protected and tries_at_a_catch(ball.sticky):
            return _out(play, ball, "caught", fielder_at(play, ball.field[-1]))
        for slip in ball.field[: slips_waiting(ball)]:  # a field lists its slips first
            if _held(play, ball, "The slip catch", SLIP_CATCH):
                return _out(play, ball, "caught", fielder_at(play, slip))
    elif ball.contact != "wide" and "stumping" in ball.effects and not ball.protected:
        return _out(play, ball, "stumped", keeper(play))
    elif ball.contact == "bad-miss":
        return _appeal(play, ball)
    return _dead_bat(play, ball)


def _appeal(play: Play, ball: Ball) -> None:
    table, how, roll = play.table, play.kit.deliveries[ball.delivery].dismissal, appeal_roll(play.kit, ball)
    table.confidence[ball.batter] = max(0, ball.confidence - 1)
    rolled = len(ball.attempts)
    given = _held(play, ball, "The wicket", roll) if how == "caught" else play.attempt(ball, "The wicket", roll)
    # The fielding side may review a wicket that was saved, or a roll that fell one short.
    close = [attempt for attempt in ball.attempts[rolled:] if attempt.face >= attempt.roll.need - 1]
    given = given and not play.attempt(ball, "The Confidence save", save_roll(play.kit, ball))
    ball.dismissal = how if given else ""
    aggrieved = table.batting if given else 1 - table.batting
    if how != "bowled" and (given or close) and aggrieved in table.reviews:
        play.ask(aggrieved, "review")
    else:
        answer_review(play, ball, False)


def answer_review(play: Play, ball: Ball, reviewed: bool) -> None:
    if reviewed:
        play.table.reviews.remove(play.table.seat)
        if play.attempt(ball, "The review", review_roll(play.kit, ball)):
            ball.dismissal = "" if ball.dismissal else play.kit.deliveries[ball.delivery].dismissal
    if ball.dismissal:
        _out(play, ball, ball.dismissal, keeper(play) if ball.dismissal in ("caught", "stumped") else "")
    else:
        _dead_bat(play, ball)


def _dead_bat(play: Play, ball: Ball) -> None:
    """The ball has gone nowhere, and the batter is still in."""
    ball.runs = leg_byes(ball, ball.contact)
    if ball.sticky == sticky.LIGHT_FOOT:
        run_again(play, ball)
    else:
        score(play, ball)


def _out(play: Play, ball: Ball, dismissal: str, fielder: str) -> None:
    ball.dismissal, ball.fielder = dismissal, fielder
    score(play, ball)
