"""Win probability, ready for the match centre and the table."""

from dataclasses import dataclass, field

from cricket_engine.forecast.words import outcome_name, percentage, percentages, turn_when, turning_story
from cricket_engine.scoring.record import MatchRecord
from league.drawing.forecast import STYLES, win_probability
from league.drawing.plot import Figure
from league.services.forecasts.win_probability import MatchForecast


@dataclass(frozen=True)
class Share:
    name: str
    style: str
    chance: float
    text: str


@dataclass(frozen=True)
class Turn:
    when: str
    text: str
    style: str
    favours: str
    before: str
    after: str


@dataclass
class Outlook:
    provisional: bool
    shares: list[Share] = field(default_factory=list)  # of each result, until there is one
    figure: Figure | None = None
    turns: list[Turn] = field(default_factory=list)
    story: str = ""

    @property
    def favourite(self) -> Share | None:
        return max(self.shares, key=lambda share: share.chance, default=None)


def in_brief(record: MatchRecord, forecast: MatchForecast) -> Outlook:
    if record.result or not forecast.points:
        return Outlook(forecast.provisional)
    now = forecast.points[-1]
    shares = [
        Share(outcome_name(record, side), style, chance, text)
        for side, style, chance, text in zip((0, 1, None), STYLES, now.chances, percentages(now), strict=True)
        if chance
    ]
    return Outlook(forecast.provisional, shares)


def in_full(record: MatchRecord, forecast: MatchForecast) -> Outlook:
    outlook, turns = in_brief(record, forecast), forecast.turning_points
    if forecast.points:
        outlook.figure, outlook.story = win_probability(record, forecast.points, turns), turning_story(record, turns)
    for turn in turns:
        style, name = STYLES[2 if turn.favours is None else turn.favours], outcome_name(record, turn.favours)
        outlook.turns.append(
            Turn(turn_when(record, turn), turn.text, style, name, percentage(turn.before), percentage(turn.after))
        )
    return outlook
