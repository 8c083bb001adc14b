"""Background work, with the database as its work list. A broker only hurries it along.

A job may run twice, or die half done, so each kind's `run` must be safe to repeat.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError as BrokerError

from cricket_engine.errors import CricketError
from league.errors import RefusedError
from league.models import Job

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
RESEND_AFTER = timedelta(seconds=20)
# By dotted path, since the services that hold them also queue jobs.
KINDS = {
    "fixture": "league.services.simulation.FIXTURE_JOB",
    "league": "league.services.transfer.league_files.LEAGUE_JOB",
    "archive": "league.services.transfer.archives.ARCHIVE_JOB",
    "squad-room": "league.services.market.rooms.FINISH_JOB",
    "finish-by-bots": "league.services.fixture_play.FINISH_JOB",
    "turn-mail": "league.services.reminders.TURN_MAIL_JOB",
}


@dataclass(frozen=True)
class Kind:
    run: Callable[[int], None]
    give_up: Callable[[int, str], None] = lambda subject, reason: None  # shows the failure where people will see it
    lease: timedelta = timedelta(seconds=20)  # silence for this long means that the worker has died


@transaction.atomic
def enqueue(kind: str, subjects: Iterable[int]) -> None:
    """Add work in the caller's transaction. Work that is waiting keeps its place; any other starts afresh.

    A run that has begun may already have read its subject, so it cannot stand for this one. It loses its row, and
    with it the power to delete or fail the work.
    """
    wanted = list(subjects)
    listed = Job.objects.filter(kind=kind, subject__in=wanted)
    listed.update(attempts=F("attempts"))  # no worker may claim one before the caller's changes can be seen
    listed.exclude(status=Job.Status.WAITING).delete()
    stalls_at = timezone.now() + RESEND_AFTER
    Job.objects.bulk_create([Job(kind=kind, subject=id_, stalls_at=stalls_at) for id_ in wanted], ignore_conflicts=True)
    transaction.on_commit(partial(_send, list(listed.values_list("pk", flat=True))))


def in_hand(kind: str) -> QuerySet[Job]:
    """Work that is waiting or running. A chore leaves it alone, or it would begin again at every tick."""
    return Job.objects.filter(kind=kind).exclude(status=Job.Status.FAILED)


@contextmanager
def carrying_on(task: str) -> Iterator[None]:
    """Log a failure and go on, so that one bad row does not stop a chore for all the others."""
    try:
        yield
    except Exception:
        logger.exception("Could not %s", task)


def keep_alive(kind: str, subject: int) -> None:
    """Long work calls this as it goes, to renew its lease."""
    Job.objects.filter(kind=kind, subject=subject).update(stalls_at=timezone.now() + _kind(kind).lease)


def run(job_id: int) -> None:
    waiting = Job.objects.filter(pk=job_id, status=Job.Status.WAITING)
    job = waiting.first()
    if job is None:
        return
    kind = _kind(job.kind)
    if not waiting.update(status=Job.Status.RUNNING, attempts=F("attempts") + 1, stalls_at=timezone.now() + kind.lease):
        return  # another worker claimed it first
    job.attempts += 1
    try:
        kind.run(job.subject)
    except (CricketError, RefusedError) as refusal:
        _give_up(job, str(refusal))
    except Exception as error:
        logger.exception("The job %s failed", job)
        _try_again(job, f"An error in Longroom ({type(error).__name__}); the server's log has the details.")
    else:
        Job.objects.filter(pk=job_id).delete()


def run_next() -> bool:
    """Run the oldest waiting job, if there is one."""
    job_id = Job.objects.filter(status=Job.Status.WAITING).values_list("pk", flat=True).first()
    if job_id is not None:
        run(job_id)
    return job_id is not None


def run_all() -> None:
    while run_next():
        pass


def sweep() -> None:
    """Send again what the broker may have lost, and take back what a dead worker held."""
    now = timezone.now()
    stalled = Job.objects.filter(stalls_at__lt=now)
    for job in stalled.filter(status=Job.Status.RUNNING):
        with carrying_on(f"take back the job {job}"):
            _try_again(job, "The worker stopped before it finished.")
    unsent = list(stalled.filter(status=Job.Status.WAITING).values_list("pk", flat=True))
    if unsent:
        Job.objects.filter(pk__in=unsent, status=Job.Status.WAITING).update(stalls_at=now + RESEND_AFTER)
        _send(unsent)


def _kind(name: str) -> Kind:
    kind: Kind = import_string(KINDS[name])
    return kind


def _try_again(job: Job, reason: str) -> None:
    if job.attempts >= MOST_ATTEMPTS:
        _give_up(job, reason)
    elif Job.objects.filter(pk=job.pk, attempts=job.attempts).update(status=Job.Status.WAITING, error=reason):
        _send([job.pk])


@transaction.atomic
def _give_up(job: Job, reason: str) -> None:
    _kind(job.kind).give_up(job.subject, reason)  # its subject before its row, as whoever queues it takes them
    if not Job.objects.filter(pk=job.pk, attempts=job.attempts).update(status=Job.Status.FAILED, error=reason):
        transaction.set_rollback(True)  # the work has been done, or begun afresh


def _send(job_ids: list[int]) -> None:
    if not settings.REDIS_URL:
        return  # the worker that `serve` starts reads the list itself
    try:
        for job_id in job_ids:
            current_app.send_task("league.tasks.run_job", [job_id])
    except BrokerError as error:
        logger.warning("Redis is out of reach (%s); the sweeper will send the work later.", error)
