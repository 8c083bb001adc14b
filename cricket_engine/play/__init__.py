"""What all games share: the protocol, decisions, events, randomness and the match runner."""
