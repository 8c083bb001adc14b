"""Teams, ratings and packs: reading them from sheets and fitting them to real matches."""
