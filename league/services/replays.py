"""Running a finished match again from its seed and moves."""

from cricket_engine.errors import MoveError
from cricket_engine.play.decisions import Move
from cricket_engine.play.events import Event
from cricket_engine.play.match import Match as EngineMatch
from cricket_engine.play.randomness import commitment
from league.errors import RefusedError
from league.models import Match
from league.services import matches, results


def revealed_seed(match: Match) -> str | None:
    return match.secret.seed if match.status == Match.Status.FINISHED else None


def moves_of(match: Match) -> list[Move]:
    if match.status != Match.Status.FINISHED:
        raise RefusedError("A match can be replayed only once it is over, since its seed is secret until then.")
    return match.secret.simulated_moves or list(match.moves.values_list("move", flat=True))


def replay(match: Match, moves: list[Move], told: int = 0) -> tuple[EngineMatch, list[list[Event]]]:
    """The match after these of its moves, and the events of the last `told` steps. The deal is the first step."""
    setup = matches.setup_of(match)
    if setup.rules_version != match.info.rules_version:
        raise RefusedError("This match was played under earlier rules, so it cannot be re-run. Its scorecard stands.")
    steps: list[list[Event]] = [[]]
    engine = EngineMatch.start(setup, match.secret.seed, steps[0])
    for place, move in enumerate(moves):
        steps.append([])
        try:
            engine.advance(move, steps[-1] if place >= len(moves) - told else None)
        except MoveError as error:
            raise RefusedError(f"Move {place} does not follow from the seed: {error}") from error
    return engine, steps[-told:] if told else []


def verify(match: Match) -> int:
    """Check the stored match against its seed, and return how many moves it had. Raises RefusedError if it fails."""
    moves = moves_of(match)
    if commitment(match.secret.seed) != match.seed_hash:
        raise RefusedError("The seed does not have the hash that was shown before the match.")
    stored, rerun = matches.record_of(match), replay(match, moves)[0].record
    if rerun.innings != stored.innings:
        raise RefusedError("The seed and moves give other deliveries than those stored.")
    if (
        stored.result
        and stored.result.method not in (results.CONCEDED, results.CALLED_OFF)
        and rerun.result != stored.result
    ):
        raise RefusedError("The seed and moves give another result than the one stored.")
    return len(moves)
