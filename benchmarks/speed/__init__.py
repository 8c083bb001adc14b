"""How fast the engine and the site are, each beside a baseline from the same run. docs/speed.md gives the methods."""
