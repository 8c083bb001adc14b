"""What every game does before the first ball: the venue, naming the elevens, and the toss."""

from collections.abc import Collection, Mapping

from cricket_engine.charts.grounds import character
from cricket_engine.charts.teams import Player
from cricket_engine.play.decisions import Quota
from cricket_engine.play.events import EVERYONE, Event, Log
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord, Side, Toss

TOSS_CHOICES = ("bat", "field")


def announce_venue(setup: Setup, record: MatchRecord, log: Log, edge: str) -> None:
    """Put the ground and the home edge on the scorecard and in the log. `edge` is what the game gives for it."""
    notes = [f"{setup.ground.name}: {character(setup.ground)}."] if setup.ground else []
    if setup.at_home is not None:
        notes.append(f"Home edge to {setup.teams[setup.at_home].name}: {edge}.")
    record.notes += notes
    if log is not None:
        log.extend(Event(EVERYONE, "venue", note) for note in notes)


def overseas_quotas(squad: Collection[Player], cap: int, usual: Collection[Player]) -> list[Quota]:
    """A squad that is short of home players may field as many from overseas as its `usual` eleven has."""
    overseas = [player.id for player in squad if player.overseas]
    if len(overseas) <= cap:
        return []
    most = max(cap, sum(player.overseas for player in usual))
    return [Quota("overseas players", overseas, 0, most)] if len(overseas) > most else []


def hand_in(side: Side, names: Mapping[str, str], captain: str | None, otherwise: str) -> str:
    """Write an eleven on its side, and return its line for the log. `otherwise` leads if `captain` is not playing."""
    side.players = dict(names)
    side.captain = captain if captain in names else otherwise
    return f"{side.name}: {', '.join(names.values())}."


def announce_take_over(setup: Setup, log: Log) -> None:
    if setup.position and log is not None:
        task = f": {setup.position.task}" if setup.position.task else ""
        log.append(Event(EVERYONE, "innings", f"Play is taken over with {setup.position.when}{task}."))


def toss_winner(setup: Setup, dice: Dice) -> int:
    return dice.below(2) if setup.toss_winner is None else setup.toss_winner


def elect(record: MatchRecord, seat: int, choice: str) -> str:
    """Record what the winner of the toss chose, and return its line for the log."""
    record.toss = Toss(seat, "bat" if choice == "bat" else "field")
    return f"{record.sides[seat].name} won the toss and chose to {record.toss.choice}."
