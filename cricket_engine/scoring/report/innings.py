"""A paragraph for each innings: its total, who made it and who took the wickets."""

from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.performers import best_batters, best_bowlers
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report import passages
from cricket_engine.scoring.report.phrases import boundaries, knock, nth, overs, position, runs_of, total
from cricket_engine.scoring.scorecard import InningsCard

FIFTY = 50
FEWEST_WICKETS_OF_A_SIDE = 8  # a scenario may end at fewer, with the side not all out


def innings_story(record: MatchRecord, number: int, card: InningsCard) -> str:
    innings = record.innings[number - 1]
    if innings.forfeited:
        return f"{card.team} forfeited an innings."
    if not innings.entries:
        return ""
    # Without balls the last over counts as bowled from its first play, so only what follows shows that it has ended.
    ended = innings.all_out or innings.declared or (innings.closed and record.by_ball)
    in_play = record.result is None and number == len(record.innings) and not ended
    if in_play:
        opening = f"{_setting(record, number)}{card.team} are {position(record, innings)}."
        return " ".join(filter(None, (opening, _batting_so_far(card), _bowling(card, "has"))))
    sentences = (
        f"{_setting(record, number)}{card.team} {_outcome(record, innings)}{_lead(record, number)}.",
        _batting(card),
        *passages.turns_of_the_innings(record, number),
        _bowling(card, "took", flourish=number % 2 == 1),
        passages.finish(record, innings),
    )
    return " ".join(filter(None, sentences))


def super_overs_story(record: MatchRecord) -> str:
    played = [innings for innings in record.innings if innings.super_over and innings.entries]
    sentences = []
    for place in range(0, len(played), 2):
        which = f"the {nth(place // 2 + 1)} super over" if len(played) > 2 else "the super over"
        made: list[str] = []
        for innings in played[place : place + 2]:
            in_play = record.result is None and innings is record.innings[-1] and not innings.closed
            verb = "are" if in_play else "replied with" if made else "made"
            made.append(f"{record.sides[innings.side].name} {verb} {total(innings)}")
        sentences.append(f"In {which} {', and '.join(made)}.")
    return " ".join(sentences)


def _setting(record: MatchRecord, number: int) -> str:
    innings, earlier = record.innings[number - 1], record.innings[: number - 1]
    if number == 4:
        return f"Set {record.aggregate(1 - innings.side) - _runs(earlier, innings.side) + 1} to win, "
    if innings.target is not None:
        if earlier and innings.target != earlier[0].tally.runs + 1 and innings.ball_limit:
            return f"Chasing a revised target of {innings.target} in {overs(record, innings.ball_limit)}, "
        return f"Chasing {innings.target}, "
    if number == 3:
        return "Following on, " if earlier[-1].side == innings.side else "Batting again, "
    if number == 2:
        return "In reply, "
    if record.toss is None:
        return ""
    return "Having chosen to bat, " if record.toss.winner == innings.side else "Put in to bat, "


def _outcome(record: MatchRecord, innings: Innings) -> str:
    tally = innings.tally
    length = overs(record, tally.balls)
    taken = f"in {length}" if record.by_ball else f"in the {nth(len(tally.overs))} over"
    won = record.result is not None and record.result.winner == innings.side
    if won and innings is record.main_innings[-1] and record.result and record.result.wickets is not None:
        return f"reached {total(innings)} {taken}"
    if innings.all_out and innings.wicket_limit >= FEWEST_WICKETS_OF_A_SIDE:
        how = "bowled out" if any(bowler.wickets for bowler in tally.bowlers.values()) else "all out"
        return f"were {how} for {tally.runs} {taken}"
    if innings.declared:
        return f"declared at {total(innings)}"
    cut_short = record.result is not None and (
        record.result.kind in ("no result", "draw") or record.result.method is not None
    )
    if innings is record.innings[-1] and cut_short and not (innings.balls_left == 0 and record.by_ball):
        return f"were {position(record, innings)} when play ended"
    if innings.target is not None and not innings.target_reached:
        return f"finished on {total(innings)}"
    return f"made {total(innings)} in {length}"


def _lead(record: MatchRecord, number: int) -> str:
    """In a timed match, once both sides have had their first innings."""
    if record.overs is not None or number != 2 or not (record.innings[1].closed or len(record.innings) > 2):
        return ""
    lead = record.innings[1].tally.runs - record.innings[0].tally.runs
    return f", a {'lead' if lead > 0 else 'deficit'} of {abs(lead)}" if lead else ", leaving the scores level"


def _runs(played: list[Innings], side: int) -> int:
    return sum(innings.tally.runs for innings in played if innings.side == side)


def _batting(card: InningsCard) -> str:
    batters = best_batters(card)
    if not batters:
        return ""
    best, others = batters[0], [one for one in batters[1:3] if one.runs >= FIFTY]
    if best.runs < 10:
        return "Nobody reached double figures." if card.wickets >= FEWEST_WICKETS_OF_A_SIDE else ""
    if best.runs < FIFTY:
        shared = len(batters) > 1 and batters[1].runs == best.runs
        if shared:
            return f"{best.name} and {batters[1].name} each made {best.runs}."
        return f"{best.name} top-scored with {knock(best)}."
    hits = f", with {boundaries(best)}" if best.fours + best.sixes > 2 else ""
    verb = "struck" if best.balls and best.runs >= 1.5 * best.balls else "made"
    support = " and ".join(f"{one.name} {'added ' if one is others[0] else ''}{runs_of(one)}" for one in others)
    return f"{best.name} {verb} {knock(best)}{hits}{f'; {support}' if others else ''}."


def _batting_so_far(card: InningsCard) -> str:
    best = next(iter(best_batters(card)), None)
    if best is None or best.runs < 10:
        return ""
    return f"{best.name} {'has' if best.dismissal == 'not out' else 'made'} {knock(best, finished=False)}."


def _bowling(card: InningsCard, verb: str, flourish: bool = False) -> str:
    """Only every other innings has a flourish, which would otherwise repeat."""
    bowlers = [one for one in best_bowlers(card) if one.wickets > 1]
    if not bowlers:
        return ""
    best, figures = bowlers[0], f"{bowlers[0].wickets} for {bowlers[0].runs}"
    if len(bowlers) > 1 and bowlers[1].wickets >= 3:
        return f"{best.name} {verb} {figures} and {bowlers[1].name} {bowlers[1].wickets} for {bowlers[1].runs}."
    if flourish and best.wickets >= 4:
        return f"{best.name} did the damage, with {figures}."
    if flourish:
        return f"{best.name} was the pick of the bowlers, with {figures}."
    return f"{best.name} {verb} {figures}."
