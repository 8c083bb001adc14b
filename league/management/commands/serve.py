import gc
import os
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.urls import reverse

from league.management.processes import MOST_BY_DEFAULT, keep_running, usual_count, web_tasks, work
from league.services.leagues import demo, downtime, members
from league.services.people import accounts

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}  # each with the way to reach it from this machine
OPEN_FILES = 10_240
MOST_PROCESSES = 64


class Command(BaseCommand):
    help = "Migrates, seeds the demo on first start, and serves. Runs background work too, unless REDIS_URL is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--processes",
            type=int,
            default=usual_count(),
            help=f"that serve pages; by default one for each core, up to {MOST_BY_DEFAULT}",
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if not 1 <= processes <= MOST_PROCESSES:
            raise CommandError(f"--processes must be from 1 to {MOST_PROCESSES}.")
        listener = _listen(host, port)  # first, so that a taken port is reported at once
        self._prepare()
        named = next((one for one in settings.OTHER_HOSTS if one[0] not in "*."), None)
        name = (named or EVERY_ADDRESS[host]) if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        # With no name given, a site that is to be reached from elsewhere answers to any.
        hosts = [name, "*"] if host in EVERY_ADDRESS and not settings.SITE_URL else [name]
        address = settings.SITE_URL or f"http://{name}:{listener.getsockname()[1]}"
        # A forked process has these settings, and any other reads the environment.
        settings.ALLOWED_HOSTS += hosts
        os.environ["LONGROOM_HOSTS"] = ",".join([*settings.OTHER_HOSTS, *hosts])
        settings.SITE_ADDRESS = os.environ["LONGROOM_SERVED_AT"] = address
        self._announce(address)
        if settings.MAIL_IS_SET_UP and host in EVERY_ADDRESS and not (settings.SITE_URL or named):
            self.stderr.write(f"Links in e-mail will lead to {address}. Set LONGROOM_URL to this site's own address.")
        connection.close()
        _allow_many_watchers()
        gc.freeze()  # or each full collection would go through all of Django again, with every stream waiting
        keep_running(web_tasks(listener, processes) + ([] if settings.REDIS_URL else [partial(work, listener)]))

    def _prepare(self) -> None:
        self.stdout.write("Preparing the ground…")
        self.stdout.flush()
        try:
            with _one_at_a_time():
                call_command("migrate", verbosity=0, interactive=False)
                if downtime.is_served_with_another_key():
                    raise CommandError(
                        "Another `serve` is running this site with a different secret key, so sign-ins and live pages "
                        "would fail between the two. Give both the same LONGROOM_SECRET_KEY."
                    )
                downtime.beat(just_started=True)  # before any worker looks at a clock
                members.calendar_key()
                demo.prepare_site()
        except OperationalError as error:
            raise CommandError(
                f"The database cannot be opened; check DATABASE_URL and LONGROOM_DATA. {error}"
            ) from error

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Longroom is open at {address}/")
        if code := accounts.setup_code():
            self.stdout.write(
                f"Create the administrator with this one-time link: {address}{reverse('setup', args=[code])}"
            )
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, both = socket.AF_INET6 if ":" in host else socket.AF_INET, host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Choose another with --host or --port."
        ) from error
    # Accepted sockets inherit this; without it each response waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_watchers() -> None:
    """Each holds a socket, and a process often starts with leave to open only 256 or 1,024 files."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        with suppress(ValueError, OSError):  # the system allows fewer
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Machines that share a database may start together, and only one of them must migrate and seed it."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(hashtext('longroom start'))")
    try:
        yield
    finally:
        connection.close()  # which lets go of the lock
