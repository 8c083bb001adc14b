"""Four tabletop cricket games, one scorer, and leagues as pure functions."""
