"""Cricket: The Game: a secret delivery against a chosen stroke, settled by dice on a zoned field."""

from cricket_engine.games.cricket_the_game.game import CricketTheGame

GAME = CricketTheGame
