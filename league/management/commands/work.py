import os
import subprocess
import sys
import threading
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from league import loops
from league.services import timed_work
from league.services.work import jobs

IDLE_SECONDS = 0.2
LINGER_SECONDS = 60  # starting a process costs more than most jobs
NICENESS = 5


class Command(BaseCommand):
    help = "Runs background work without Redis. `serve` starts this itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-input-ends", action="store_true", help="stop when standard input closes")
        parser.add_argument("--low-priority", action="store_true", help="run only long work, and stop when idle")

    def handle(self, *args: Any, until_input_ends: bool, low_priority: bool, **options: Any) -> None:
        ended = threading.Event()

        def start(target: Any, *arguments: Any) -> None:
            def run() -> None:
                target(*arguments)
                ended.set()

            threading.Thread(target=run, daemon=True).start()

        if low_priority:
            start(_work_until_idle)
        else:
            # Each has a thread of its own, so that clocks keep time during a long job.
            start(loops.forever, jobs.run_next, IDLE_SECONDS)
            start(loops.forever, timed_work.tick, timed_work.TICK_SECONDS)
            start(loops.forever, _hand_over_low_priority, IDLE_SECONDS)
        if until_input_ends:
            start(_await_end_of_input)
        ended.wait()


def _await_end_of_input() -> None:
    """Unbuffered, since a thread that is blocked in `sys.stdin` would hold its lock as the process exits."""
    while os.read(sys.stdin.fileno(), 4096):
        pass


def _hand_over_low_priority() -> None:
    """To a process of its own, since a thread would hold the interpreter's lock against fixtures and clocks."""
    if jobs.waiting_work(jobs.Lane.LONG).exists():
        command = [sys.executable, "-m", "longroom", "work", "--low-priority", "--until-input-ends"]
        # The pipe closes however this process ends, so the child need not hear the terminal's Ctrl-C.
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
            child.wait()


def _work_until_idle() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    leaves_at = time.monotonic() + LINGER_SECONDS
    while time.monotonic() < leaves_at:
        if loops.attempt(lambda: jobs.run_next(jobs.Lane.LONG)):
            leaves_at = time.monotonic() + LINGER_SECONDS
        else:
            time.sleep(IDLE_SECONDS)
