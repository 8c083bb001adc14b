"""One folder for each game. A folder names its Game class as GAME, and imports no other game."""
