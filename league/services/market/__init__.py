"""A season's squads: retention, the auction or draft, trades and free agents. Every write holds the season's lock."""
