"""Runs on the Board: Norman Franklin's advanced and solo rules, on a standard game that we reconstructed."""

from cricket_engine.games.runs_on_the_board.game import RunsOnTheBoard

GAME = RunsOnTheBoard
