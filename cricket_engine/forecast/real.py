"""Real matches, which are not played as any game is: a real side with wickets in hand finishes faster.

They have models of their own, learned from real matches. Ratings made those worse, so every player is an ordinary one.
"""

from collections.abc import Iterable

from cricket_engine.forecast.model import Model, learn_from
from cricket_engine.forecast.points import ForecastPoint, forecast
from cricket_engine.forecast.sample import Played, Sample
from cricket_engine.forecast.strength import STRANGERS
from cricket_engine.formats import Format
from cricket_engine.scoring.record import MatchRecord


def learn_real(records: Iterable[MatchRecord], format_: Format) -> Model:
    return learn_from(Sample.of(Played(STRANGERS, record, []) for record in records), format_, lopsided=False)


def forecast_real(model: Model, record: MatchRecord) -> list[ForecastPoint]:
    return forecast(model, STRANGERS, record)
