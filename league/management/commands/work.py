import logging
import sys
import threading
import time
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand
from django.db import close_old_connections

from league.services import chores, jobs

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.2
TICK_SECONDS = 1


class Command(BaseCommand):
    help = "Runs background work without Redis. `serve` starts this itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-input-ends", action="store_true", help="stop when standard input closes")

    def handle(self, *args: Any, until_input_ends: bool, **options: Any) -> None:
        # Chores have a thread of their own, so that clocks keep time during a long job.
        worker = threading.Thread(target=_forever, args=[jobs.run_next, IDLE_SECONDS], daemon=True)
        worker.start()
        threading.Thread(target=_forever, args=[chores.tick, TICK_SECONDS], daemon=True).start()
        if until_input_ends:
            sys.stdin.read()
        else:
            worker.join()


def _forever(step: Callable[[], bool | None], pause: float) -> None:
    """Pause after each step that does not report having found work."""
    while True:
        try:
            found_work = step()
        except Exception:
            logger.exception("Background work failed, and will be tried again")
            found_work = False
            time.sleep(1)
        close_old_connections()
        if not found_work:
            time.sleep(pause)
