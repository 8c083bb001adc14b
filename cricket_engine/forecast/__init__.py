"""Win probability: a model learned from the engine's own matches, and read against a match's public record."""

from cricket_engine.forecast.model import MODEL_VERSION, Model, can_forecast, learn, rules_key, rules_of
from cricket_engine.forecast.points import ForecastPoint, forecast, latest
from cricket_engine.forecast.turning import TurningPoint, turning_points

__all__ = [
    "MODEL_VERSION",
    "ForecastPoint",
    "Model",
    "TurningPoint",
    "can_forecast",
    "forecast",
    "latest",
    "learn",
    "rules_key",
    "rules_of",
    "turning_points",
]
