"""The passages of an innings that are worth a sentence: a stand, a collapse, and how it ended."""

from itertools import combinations

from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.partnerships import partnerships
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report.phrases import nth, score, spelt

LEAST_STAND, LEAST_SHARE_OF_TOTAL = 40, 0.3
LEAST_COLLAPSE, RUNS_A_WICKET_IN_A_COLLAPSE = 4, 6
RUNS_A_WICKET_IN_TROUBLE = 20
CLOSING_OVERS, SURGE = 5, 1.4  # against the rate before them
MOST_FROM_AN_OVER = 24  # that leaves a chase alive


def turns_of_the_innings(record: MatchRecord, number: int) -> list[str]:
    """Its best stand and its worst collapse, in the order that they came."""
    turns = _stand(record, number), _collapse(record, record.innings[number - 1])
    return [told for _, told in sorted(filter(None, turns))]


def finish(record: MatchRecord, innings: Innings) -> str:
    if innings.ball_limit is None:
        return ""
    overs, allowed = innings.tally.overs, -(-innings.ball_limit // record.balls_per_over)
    if innings.target is not None:
        return _end_of_chase(record, innings, innings.target, went_the_distance=len(overs) == allowed > 1)
    if len(overs) < max(allowed, 2 * CLOSING_OVERS) or overs[-1].balls < record.balls_per_over:
        return ""
    late = sum(over.runs for over in overs[-CLOSING_OVERS:])
    expected = (innings.tally.runs - late) * CLOSING_OVERS / (len(overs) - CLOSING_OVERS)
    surged = late >= max(SURGE * expected, LEAST_STAND)
    return f"The last {spelt(CLOSING_OVERS)} overs brought {late} runs." if surged else ""


def _stand(record: MatchRecord, number: int) -> tuple[int, str] | None:
    runs = record.innings[number - 1].tally.runs
    best = max(partnerships(record, number), key=lambda stand: stand.runs)
    if best.runs < max(LEAST_STAND, LEAST_SHARE_OF_TOTAL * runs) or len(best.batters) < 2:
        return None
    pair, before = " and ".join(batter.name for batter in best.batters), best.team_runs - best.runs
    added = f"an unbroken {best.runs}" if best.ended == "unbroken" else str(best.runs)
    if best.wicket == 1 and not before:
        told = f"The openers, {pair}, put on {added}."
    elif best.wicket > 3 and before < min(best.runs, RUNS_A_WICKET_IN_TROUBLE * (best.wicket - 1)):
        told = f"From {score(before, best.wicket - 1)}, {pair} rebuilt with {added} for the {nth(best.wicket)} wicket."
    else:
        told = f"{pair} put on {added} for the {nth(best.wicket)} wicket."
    return best.wicket, told


def _collapse(record: MatchRecord, innings: Innings) -> tuple[int, str] | None:
    slides = [
        (lost, last.runs - first.runs, first.wicket, first.runs)
        for first, last in combinations(innings.tally.falls, 2)
        if (lost := last.wicket - first.wicket + 1) >= LEAST_COLLAPSE
        and last.runs - first.runs <= RUNS_A_WICKET_IN_A_COLLAPSE * (lost - 1)
    ]
    if not slides:
        return None
    lost, cost, wicket, runs = max(slides, key=lambda slide: (slide[0], -slide[1]))
    price = f"for {spelt(cost, 'run')}" if cost else "without a run added"
    if innings.all_out and wicket + lost - 1 == innings.tally.wickets:
        return wicket + 1, f"{'All' if wicket == 1 else 'The last'} {spelt(lost)} wickets fell {price}."
    if wicket == 1 and runs < LEAST_STAND:
        return 0, f"{record.sides[innings.side].name} slumped to {score(runs + cost, lost)}."
    return wicket + 1, f"From {score(runs, wicket - 1)}, {spelt(lost)} wickets fell {price}."


def _end_of_chase(record: MatchRecord, innings: Innings, target: int, went_the_distance: bool) -> str:
    if record.result is None or record.result.text or (record.result.method and not record.result.wickets):
        return ""  # it may have been stopped, or its target changed, in that over
    last_over, last = innings.tally.overs[-1], innings.entries[-1]
    needed, winning_hit = target - (innings.tally.runs - last_over.runs), ""
    if innings.target_reached and last.boundary:
        winning_hit = f"{record.sides[innings.side].name_of(last.batter)} finished it with a {spelt(last.boundary)}"
    if not went_the_distance or needed > MOST_FROM_AN_OVER or record.result.kind == "no result":
        return f"{winning_hit}." if winning_hit else ""
    wanted = f"With {spelt(needed)} needed from the last over"
    if innings.target_reached:
        return f"{wanted}, {winning_hit or f'{record.sides[innings.side].name} got home'}."
    bowler = "the bowlers" if last_over.shared else record.sides[1 - innings.side].name_of(last_over.bowler)
    return f"{wanted}, {bowler} {f'kept them to {spelt(last_over.runs)}' if last_over.runs else 'gave nothing away'}."
