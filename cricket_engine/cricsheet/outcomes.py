"""The recorded result, in both directions, and whether it follows from the deliveries."""

from msgspec.structs import replace

from cricket_engine.cricsheet import schema
from cricket_engine.errors import FileError
from cricket_engine.scoring.record import MatchRecord, Result
from cricket_engine.scoring.result import decide, describe

BOWL_OUT = "bowl-out"


def side_called(record: MatchRecord, team: str, where: str) -> int:
    names = [side.name for side in record.sides]
    if team not in names:
        raise FileError(f"{where} names {team[:60]!r}, but the teams are {names[0][:60]} and {names[1][:60]}.")
    return names.index(team)


def read_result(outcome: schema.Outcome, record: MatchRecord, warnings: list[str]) -> Result:
    if outcome.winner:
        by, winner = outcome.by or schema.Margin(), side_called(record, outcome.winner, "the outcome")
        return Result("win", winner, by.runs, by.wickets, bool(by.innings), outcome.method)
    if settled_for := outcome.eliminator or outcome.bowl_out:
        tie_break = BOWL_OUT if outcome.bowl_out else _eliminator(record)
        return Result(
            "tie", side_called(record, settled_for, "the outcome"), method=outcome.method, tie_break=tie_break
        )
    if outcome.result == "tie":
        return Result("tie", method=outcome.method)
    if outcome.result == "draw":
        return Result("draw", method=outcome.method)
    if outcome.result != "no result":
        warnings.append("The outcome is of no known kind, and is taken as no result.")
    return Result("no result", method=outcome.method)


def _eliminator(record: MatchRecord) -> str:
    """The file does not say so, but a super over that finished level was settled on boundaries."""
    scores = [innings.tally.runs for innings in record.innings if innings.super_over]
    return "boundary count" if len(scores) > 1 and scores[-1] == scores[-2] else "super over"


def result_warnings(record: MatchRecord) -> list[str]:
    """Margins in wickets are not checked: scorers differ over short sides and retired batters."""
    recorded, main = record.result, record.main_innings
    if recorded is None or recorded.method or recorded.text or recorded.kind not in ("win", "tie"):
        return []
    if record.overs is not None and len(main) != 2:
        return (
            [] if len(main) > 2 else [f"The recorded result ({describe(record)}) is kept, but an innings is missing."]
        )
    played = replace(record, innings=main)
    played.result = worked = decide(played)
    if recorded.kind == worked.kind == "tie":
        return []
    if (recorded.kind, recorded.winner) == (worked.kind, worked.winner) and recorded.runs in (None, worked.runs):
        return []
    return [f"The recorded result ({describe(record)}) is kept, but the deliveries give another ({describe(played)})."]


def write_outcome(record: MatchRecord) -> schema.Outcome:
    result = record.result or Result("no result")
    winner = None if result.winner is None else record.sides[result.winner].name
    if result.kind == "win":
        margin = schema.Margin(1 if result.by_innings else None, result.runs, result.wickets)
        return schema.Outcome(winner, None if margin == schema.Margin() else margin, method=result.method)
    if result.tie_break == BOWL_OUT:
        return schema.Outcome(result=result.kind, method=result.method, bowl_out=winner)
    return schema.Outcome(result=result.kind, method=result.method, eliminator=winner)
