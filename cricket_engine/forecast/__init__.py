"""Win probability: a model learned from the engine's own matches, and read against a match's public record."""

from cricket_engine.forecast.built_in import nearest, of_real_season
from cricket_engine.forecast.model import MODEL_VERSION, Model, can_forecast, learn, rules_key
from cricket_engine.forecast.points import ForecastPoint, forecast, latest
from cricket_engine.forecast.real import forecast_real
from cricket_engine.forecast.rules import Rules, bare_setup
from cricket_engine.forecast.strength import Sides
from cricket_engine.forecast.turning import TurningPoint, turning_points

__all__ = [
    "MODEL_VERSION",
    "ForecastPoint",
    "Model",
    "Rules",
    "Sides",
    "TurningPoint",
    "bare_setup",
    "can_forecast",
    "forecast",
    "forecast_real",
    "latest",
    "learn",
    "nearest",
    "of_real_season",
    "rules_key",
    "turning_points",
]
