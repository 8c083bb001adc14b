"""Every error that the engine raises for bad input. Each message is fit to show to a person."""


class CricketError(Exception):
    """Input that the engine cannot accept."""


class SetupError(CricketError):
    """A game, format, rule, option, bot or team that cannot be used as asked."""


class FileError(CricketError):
    """A chart, pack, match file or save that cannot be read."""


class MoveError(CricketError):
    """A refused move. The match is as it was."""


class MalformedMoveError(MoveError):
    """The move has the wrong shape for the decision."""


class IllegalMoveError(MoveError):
    """The move is well formed, but the rules do not allow it now."""


class ScoringError(CricketError):
    """An entry that the innings cannot take."""


class SquadError(CricketError):
    """A bid, pick, retention, trade or signing that the squad rules do not allow."""
