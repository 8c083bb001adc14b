"""Takes over real chases after 15 overs, with a pack that was not fitted to them, and sees how they end.

python -m benchmarks.take_overs REFERENCE [YEAR...]

REFERENCE is as for benchmarks.realism. A pack is rated on the two years either side of its own, so each year's chases
are played with the pack of three years before. Players who are not in it are ordinary for their place.
"""

import json
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from statistics import fmean

from cricket_engine.cricsheet import export_match, read_matches
from cricket_engine.errors import SetupError
from cricket_engine.fitting.archive import ran_its_course
from cricket_engine.fitting.seasons import NEIGHBOURING_YEARS
from cricket_engine.packs.folders import load_pack
from cricket_engine.past.stopping import read_point
from cricket_engine.past.take_over import from_real
from cricket_engine.play.match import simulate
from cricket_engine.scoring.record import MatchRecord

OVERS, TRIALS, AUDITED = 15, 400, 3
MOST_BRIER = 0.12


def breaches(record: MatchRecord) -> Counter[str]:
    """Counted, so that one in real life does not hide another of its kind. Until 2022, batters crossed on a catch."""
    audit, match = import_module("audit"), json.loads(export_match(record))
    in_play = Counter(one for innings in match["innings"] for one in audit.innings_breaches(innings, None, True))
    return in_play | Counter(audit.breaches(match))


def check(reference: Path, years: list[int]) -> bool:
    errors: dict[int, list[float]] = {}
    audited = spotless = ours = 0
    in_history = Counter[str]()
    for match in read_matches(reference / "data/matches/ipl.zip", years=(min(years), max(years))):
        real = match.record
        if match.year not in years or not (real.result and ran_its_course(real)):
            continue
        if len(real.innings[1].tally.overs) <= OVERS:
            continue
        pack = load_pack(f"ipl-{match.year - NEIGHBOURING_YEARS - 1}")
        try:
            setup = from_real(real, read_point(real, f"2:{OVERS}.0"), pack, "stumped")
        except SetupError as refusal:
            print(f"{real.id} is refused: {refusal}")
            continue
        played, chasing = [simulate(setup, f"{real.id}/{seed}") for seed in range(TRIALS)], real.innings[1].side
        share = fmean(one.result is not None and one.result.winner == chasing for one in played)
        errors.setdefault(match.year, []).append((share - (real.result.winner == chasing)) ** 2)
        assert setup.position is not None
        before = breaches(setup.position.record)
        for found in map(breaches, played[:AUDITED]):
            audited += 1
            in_history.update(set(found & before))
            spotless += not found
            if added := found - before:
                ours += 1
                print(f"{real.id} breaks a law after it is taken over: {', '.join(sorted(added))}", flush=True)
    every = [error for year in errors.values() for error in year]
    print(*(f"{year}: {fmean(own):.3f} on {len(own)}" for year, own in sorted(errors.items())), sep="\n")
    print(f"{len(every)} chases have a Brier score of {fmean(every):.4f}")
    print(f"Of {audited} matches, {spotless} pass the audit, and {ours} break a law after the take-over")
    print(f"Before it, in real life: {dict(in_history)}")
    return fmean(every) <= MOST_BRIER and not ours


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.path.insert(0, str(Path(sys.argv[1], "tools")))
    sys.exit(not check(Path(sys.argv[1]), list(map(int, sys.argv[2:])) or list(range(2011, 2026))))
