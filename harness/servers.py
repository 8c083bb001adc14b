"""Real `longroom serve` and Celery processes, on loopback."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
import redis

from harness.databases import new_database

ROOT = Path(__file__).resolve().parents[1]
PASSWORD = "a long enough password"


def wait_until(check, seconds=60, what="the condition"):
    """The first true value that `check` returns."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"{what} did not come within {seconds} s"
        time.sleep(0.1)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    def __init__(self, folder, **environment):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"LONGROOM_DATA": str(folder), "DATABASE_URL": "", "PYTHONPATH": str(ROOT)}
        self.environment |= {"DJANGO_SETTINGS_MODULE": "longroom.settings", **environment}
        self.server, self.processes = None, []
        folder.mkdir(exist_ok=True)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def database(self):
        return self.environment["DATABASE_URL"]

    @property
    def setup_link(self):
        return re.findall(r"http://\S+/setup/\S+", self.log)[-1]

    def spawn(self, *module_and_arguments):
        return self.run([sys.executable, "-m", *module_and_arguments])

    def run(self, command):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )
        self.processes.append(process)
        return process

    def start(self):
        self.server = self.spawn("longroom", "serve", "--port", str(self.port))
        wait_until(self._answers, 180, "the server")
        return self

    def web_processes(self):
        """Those of `serve` that take requests."""
        listening = []
        for process in psutil.Process(self.server.pid).children():
            with suppress(psutil.NoSuchProcess):
                listening += [process for one in process.net_connections() if one.status == psutil.CONN_LISTEN]
        return listening

    def start_worker(self):
        return self.spawn(
            "celery", "-A", "longroom", "worker", "--concurrency", "2", "--without-mingle", "--without-gossip"
        )

    def start_beat(self):
        return self.spawn("celery", "-A", "longroom", "beat")

    def kill(self, process):
        """As a power cut would, children included."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)

    def stop(self):
        self.server.terminate()
        self.server.wait()

    def restart(self):
        self.kill(self.server)
        self.start()

    def close(self):
        for process in list(self.processes):
            self.kill(process)

    def manage(self, *arguments):
        """Run a `longroom` command against this site, and return what it printed."""
        command = [sys.executable, "-m", "longroom", *arguments]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def shell(self, code):
        """Run Python in this site, with every model imported, and return what it printed."""
        return self.manage("shell", "-v0", "-c", code)

    def add_users(self, *names, administrator=False):
        """Each has the password PASSWORD. Returns an API client for each."""
        code = f"""
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
password = make_password({PASSWORD!r})
for name in {names!r}:
    User.objects.create(username=name, password=password, is_superuser={administrator}, is_staff={administrator})
    call_command("token", name)"""
        return [self.api(token) for token in self.shell(code).split()]

    def api(self, token=None):
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, trust_env=False)

    def signed_in(self, name):
        """A client for pages."""
        client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        token = client.get("/accounts/login/").cookies["csrftoken"]
        form = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert client.post("/accounts/login/", data=form).status_code == 302
        return client

    def _answers(self):
        assert self.server.poll() is None, self.log
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", timeout=2, trust_env=False).status_code == 200
        return False


@contextmanager
def running(site):
    try:
        yield site.start()
    finally:
        site.close()


@contextmanager
def own_queue():
    """The settings for a queue on the Redis that SERVICES_REDIS_URL names."""
    broker = os.environ.get("SERVICES_REDIS_URL") or pytest.skip("needs Redis: set SERVICES_REDIS_URL")
    queue = f"longroom-test-{secrets.token_hex(4)}"
    try:
        yield {"REDIS_URL": broker, "LONGROOM_QUEUE": queue}
    finally:
        with redis.Redis.from_url(broker) as client:
            client.delete(queue, f"_kombu.binding.{queue}")


@contextmanager
def running_in_full(seeded_postgres, folder, **environment):
    with (
        new_database(seeded_postgres) as url,
        own_queue() as queue,
        running(Site(folder, DATABASE_URL=url, **queue, **environment)) as started,
    ):
        yield started


@contextmanager
def own_redis(port, folder):
    """A Redis of the test's own, which is killed at the end and keeps nothing."""
    program = shutil.which("redis-server") or pytest.skip("needs redis-server, to start one of its own")
    command = [program, "--port", str(port), "--bind", "127.0.0.1", "--save", "", "--dir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ready to accept connections" in line for line in server.stdout)
            yield
        finally:
            server.kill()
