"""Throwaway sites, and running a measurement inside one."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.balance import Row
from harness.databases import new_database
from harness.servers import Site

SQLITE, POSTGRESQL = "SQLite", "PostgreSQL"
NEEDS = {SQLITE: (), POSTGRESQL: ("SERVICES_DATABASE_URL",)}


def skipped(label: str, *variables: str) -> Row | None:
    """The row to print in place of a measure whose servers have not been named."""
    unset = [name for name in variables if not os.environ.get(name)]
    return (label, f"skipped: set {' and '.join(unset)}", "", True) if unset else None


@contextmanager
def scratch_site(database: str = SQLITE, copy_of: Site | None = None, **environment: str) -> Iterator[Site]:
    """Not yet started. Its processes, folder and database go when it does."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="longroom-bench-")))
        if copy_of:
            shutil.copytree(copy_of.folder, folder, dirs_exist_ok=True)
        url = f"sqlite:///{folder}/longroom.sqlite3"
        if database == POSTGRESQL:
            url = stack.enter_context(new_database(copy_of and copy_of.database))
        site = Site(folder, **{"DATABASE_URL": url, "REDIS_URL": "", "LONGROOM_URL": "", **environment})
        stack.callback(site.close)
        yield site


def inside(site: Site, function: str, *arguments: Any) -> Any:
    """Call a function of `benchmarks.speed.probes` in a new process, since Django takes its settings only once."""
    command = [sys.executable, "-m", "benchmarks.speed.probes", function, json.dumps(arguments)]
    done = subprocess.run(command, env=site.environment, cwd=site.folder, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """On Linux from each process's own clock, since psutil's figures move in hundredths of a second."""
    if sys.platform == "linux":
        return sum(time.clock_gettime(~process.pid << 3 | 2) for process in processes)
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def at_most(label: str, ours: float, baseline: float, baseline_name: str, times: float = 1.5) -> Row:
    figure = f"{duration(ours)}, which is {ours / baseline:.3g} times the {duration(baseline)} {baseline_name}"
    return label, figure, f"{times} or less", ours <= times * baseline


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
