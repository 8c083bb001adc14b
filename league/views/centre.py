"""The match centre: a match in words and pictures, as far as it has been played or broadcast."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cricket_engine.scoring.partnerships import partnerships
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.scorecard import InningsCard, scorecard
from league.drawing.innings import runs_per_over, worm
from league.drawing.plot import SIDE_STYLES
from league.drawing.wheel import wagon_wheel
from league.models import Match
from league.services import matches, scoresheets
from league.views.matches import chosen_innings, match_context

WHEEL_KEY = [("line ran", "Runs"), ("line four", "Four"), ("line six", "Six")]


def centre(request: HttpRequest, match_id: int) -> HttpResponse:
    context = match_context(request, match_id)
    match = context["match"]
    if match.status == Match.Status.WAITING:
        return redirect("play", match.pk)
    record = context["record"] = matches.record_of(match)
    card = scorecard(record)
    if begun := [number for number, one in enumerate(record.innings, 1) if one.entries]:
        context |= chosen_innings(request, record, begun[-1] if match.status == Match.Status.LIVE else begun[0])
        number = context["number"]
        context |= _innings(record, number, card.innings[number - 1])
        context["figures"] = [worm(record), runs_per_over(record)]
        # A game without balls sends none anywhere: its directions only colour the commentary.
        if record.by_ball:
            context |= _wheel(match, record, number, card.innings[number - 1], request.GET.get("batter", ""))
    return render(request, "matches/centre.html", context)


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
