"""A short account of a match, written from its record alone. The same record always gives the same words."""

from msgspec import Struct

from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report.innings import innings_story, super_overs_story
from cricket_engine.scoring.report.so_far import state_of_play
from cricket_engine.scoring.report.verdict import verdict
from cricket_engine.scoring.scorecard import scorecard


class Report(Struct):
    """While play goes on, it is the story so far."""

    headline: str
    paragraphs: list[str]


def match_report(record: MatchRecord) -> Report:
    card = scorecard(record)
    headline, opening = verdict(record, record.result) if record.result else state_of_play(record)
    stories = [
        innings_story(record, number, innings)
        for number, innings in enumerate(card.innings, 1)
        if not innings.super_over
    ]
    return Report(headline, [told for told in (opening, *stories, super_overs_story(record)) if told])
