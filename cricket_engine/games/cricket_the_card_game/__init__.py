"""Cricket the Card Game: twenty overs a side, each a turn of cards for the bowlers and one for the batters."""

from cricket_engine.games.cricket_the_card_game.game import CricketTheCardGame

GAME = CricketTheCardGame
