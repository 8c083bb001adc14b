"""The processes of `longroom serve`. Each is started again if it dies, and leaves when `serve` does.

Nothing that needs Django's apps is imported at the top, since without a fork a new process begins with this module.
"""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import django
from django.core.management import call_command

from league import rests

# A fork shares the memory and the start-up work of `serve`, but only on Linux is it safe.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
MOST_BY_DEFAULT = 4  # each keeps a dozen database connections, and PostgreSQL allows 100 as it comes
STOPPING_SECONDS = 5
LOOKING_SECONDS = 0.2
STOPPING_SIGNALS = signal.SIGINT, signal.SIGTERM


def usual_count() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_BY_DEFAULT)


def keep_running(tasks: Sequence[Callable[[], None]]) -> None:
    """Until this process is interrupted or told to stop."""
    told: list[object] = []
    _on_being_stopped(lambda number, _: told.append(number))
    running: dict[int, Any] = {}
    next_start = 0.0
    while not told:
        for place, task in enumerate(tasks if time.monotonic() >= next_start else ()):
            if place not in running or not running[place].is_alive():
                running[place] = _CONTEXT.Process(target=_run, args=[task, told])
                running[place].start()
                next_start = time.monotonic() + 1  # so that one which cannot start does not spin
        time.sleep(LOOKING_SECONDS)
    if sys.platform != "win32":  # Python takes its handlers away as it exits, and another signal would then kill it
        signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING_SIGNALS)
    for process in running.values():
        process.terminate()
    for process in running.values():
        process.join(STOPPING_SECONDS)
        process.kill()


def web_tasks(listener: socket.socket, count: int) -> list[Callable[[], None]]:
    return [partial(_serve_pages, listener, _CONTEXT.RawArray("d", rests.SLOTS))] * count


def _serve_pages(listener: socket.socket, shared_rests: Any) -> None:
    from league.management import http

    rests.share(shared_rests)
    http.serve(listener)


def work(listener: socket.socket) -> None:
    """In a process of its own, since simulating in a thread would slow every page."""
    listener.close()
    call_command("work")


def _on_being_stopped(handler: Callable[[int, Any], None]) -> None:
    """A terminal tells every process, and `make` and `serve` each tell their children again.

    So a handler may run at any moment, many times. It must not raise, nor turn to SIG_IGN with a signal on its way.
    """
    for number in STOPPING_SIGNALS:
        signal.signal(number, handler)


def _run(task: Callable[[], None], told: list[object]) -> None:
    # uvicorn finishes its requests before it calls this handler, and an unfinished job is taken up again.
    _on_being_stopped(lambda *_: os._exit(0))
    if not told:  # a fork begins with the handler of `serve`
        threading.Thread(target=_leave_with_parent, daemon=True).start()
        django.setup()
        task()


def _leave_with_parent() -> None:
    """However it ended, or this process would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
