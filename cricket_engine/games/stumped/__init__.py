"""Stumped!: five cards a ball, read against a results book of 4,999 rows."""

from cricket_engine.games.stumped.game import Stumped

GAME = Stumped
