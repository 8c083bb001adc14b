"""Reading: a scorecard over REST, and every page once a league has a long past."""

from collections.abc import Iterator

from benchmarks.balance import Row
from benchmarks.speed.sites import NEEDS, at_most, inside, scratch_site, skipped

TIMES_AS_MANY = 10
SPARE_QUERIES = 4  # the two years have different players, injuries and news to show
SHOWN = 3  # of the pages that pass, those that grew most


def scorecard(rounds: int) -> Iterator[Row]:
    with scratch_site() as site:
        timings = inside(site, "scorecard.measure", rounds)
    for caller, (ours, bare) in timings.items():
        yield at_most(f"CPU for a scorecard over REST: {caller}", ours, bare, "of a bare view")


def pages(database: str, few: int, only: str) -> Iterator[Row]:
    label = f"A living league's pages and lists with {few * TIMES_AS_MANY} seasons, on {database}"
    if skip := skipped(label, *NEEDS[database]):
        yield skip
        return
    with scratch_site(database) as young:
        inside(young, "long_past.play_until", few)
        with scratch_site(database, copy_of=young) as old:
            inside(old, "long_past.play_until", few * TIMES_AS_MANY)
            for site in (young, old):
                inside(site, "pages.furnish")
            found = inside(young, "pages.measure", old.database, only)
    timed = {f"`/{route}`": pair for route, pair in found.items() if pair}
    by_growth = sorted(timed.items(), key=lambda item: item[1][0][0] / item[1][1][0])
    rows = [at_most(route, later, earlier, f"with {few}") for route, ((earlier, _), (later, _)) in by_growth]
    misses = [row for row in rows if not row[-1]]
    yield (
        label,
        f"{len(rows) - len(misses)} of {len(rows)} take at most 1.5 times their time with {few}",
        "all (0.2.0: 1.15 times at worst, when frozen)",
        not misses,
    )
    yield from rows[: len(misses) + SHOWN]
    counts = ((route, earlier, later) for route, ((_, earlier), (_, later)) in timed.items())
    grown = [f"{route} {earlier} then {later}" for route, earlier, later in counts if later > earlier + SPARE_QUERIES]
    yield f"Pages with over {SPARE_QUERIES} more queries", ", ".join(grown) or "none", "none", not grown
    if unread := [f"`/{route}`" for route, pair in found.items() if not pair]:
        yield "Routes that showed no page", ", ".join(unread), "", True
