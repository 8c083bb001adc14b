"""The match centre: a match in words and pictures, as far as it has been played or broadcast."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cricket_engine.scoring.partnerships import partnerships
from cricket_engine.scoring.performers import best_batters, best_bowlers
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report import match_report
from cricket_engine.scoring.scorecard import BattingCard, BowlingCard, InningsCard, Scorecard, scorecard
from league.drawing.innings import runs_per_over, worm
from league.drawing.plot import SIDE_STYLES
from league.drawing.wheel import wagon_wheel
from league.models import Match
from league.services.forecasts import win_probability
from league.services.matches import commentary, matches, scoresheets
from league.views.matches.forecasts import in_full
from league.views.matches.matches import ShownInnings, chosen_innings, match_context, shown_innings

PERFORMERS, RECENT_OVERS = 2, 2
WHEEL_KEY = [("line ran", "Runs"), ("line four", "Four"), ("line six", "Six")]


def centre(request: HttpRequest, match_id: int) -> HttpResponse:
    context = match_context(request, match_id)
    match = context["match"]
    if match.status == Match.Status.WAITING:
        return redirect("play", match.pk)
    record = context["record"] = matches.record_of(match)
    card = scorecard(record)
    context |= {"report": match_report(record), "performers": _performers(match, card)}
    context["outlook"] = in_full(record, win_probability.of_match(match, record))
    if begun := [number for number, one in enumerate(record.innings, 1) if one.entries]:
        context |= chosen_innings(request, record, begun[-1] if match.status == Match.Status.LIVE else begun[0])
        number = context["number"]
        context |= _innings(record, number, card.innings[number - 1])
        context["figures"] = [worm(record, context["position"]), runs_per_over(record)]
        if match.status == Match.Status.LIVE and begun[-1] == len(record.innings):
            context["in_play"] = _in_play(record, card.innings[-1])
        # A game without balls sends none anywhere: its directions only colour the commentary.
        if record.by_ball:
            context |= _wheel(match, record, number, card.innings[number - 1], request.GET.get("batter", ""))
    return render(request, "matches/centre.html", context)


def _performers(match: Match, card: Scorecard) -> list[tuple[ShownInnings, list[BattingCard], list[BowlingCard]]]:
    return [
        (one, best_batters(one.card)[:PERFORMERS], best_bowlers(one.card)[:PERFORMERS])
        for one in shown_innings(match, card)
        if one.card.batting and not one.card.super_over
    ]


def _in_play(record: MatchRecord, card: InningsCard) -> dict[str, Any]:
    """From the record alone, which is all that a broadcast has."""
    lines = list(commentary.innings_deliveries(record, len(record.innings)))
    last = lines[-1]
    pair = {one.id for one in (last.batter, last.non_striker) if one}
    return {
        "batters": [batter for batter in card.batting if batter.id in pair and batter.dismissal == "not out"],
        "bowler": next(bowler for bowler in card.bowling if bowler.id == last.bowler.id),
        "recent": [line for line in lines if line.over > last.over - RECENT_OVERS],
    }


def _innings(record: MatchRecord, number: int, card: InningsCard) -> dict[str, Any]:
    stands = partnerships(record, number)
    return {
        "stands": stands,
        "longest_share": max((batter.runs for stand in stands for batter in stand.batters), default=0),
        "side_style": SIDE_STYLES[card.side],
        "falls": [(fall, batter) for fall, batter in scoresheets.fall_of_wickets(card) if fall],
    }


def _wheel(match: Match, record: MatchRecord, number: int, card: InningsCard, batter_id: str) -> dict[str, Any]:
    scorers = [batter for batter in card.batting if batter.runs]
    batter = next((one for one in scorers if one.id == batter_id), None)
    entries, left_handed = record.innings[number - 1].entries, False
    if batter:
        entries = [entry for entry in entries if entry.batter == batter.id]
        squad = matches.setup_of(match).teams[card.side].players
        left_handed = any(player.id == batter.id and player.bats == "left" for player in squad)
    wheel = wagon_wheel(entries, match.info.regions, left_handed)
    return {"wheel": wheel, "wheel_key": WHEEL_KEY, "scorers": scorers, "batter": batter}
