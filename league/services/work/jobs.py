"""Background work, with the database as its work list. A broker only hurries it along.

A job may run twice, or die half done, so each kind's `run` must be safe to repeat. People take turns: each of a
person's jobs gets the turn after their last, and a newcomer gets the turn that is being served.
"""

import logging
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from cricket_engine.errors import CricketError
from league.errors import NO_DATABASE, RefusedError, is_outage
from league.models import Job
from league.services.work import broker, leases, plain_sql

logger = logging.getLogger(__name__)

Lane = Job.Lane
MOST_ATTEMPTS = 3
DELIVERIES_AT_ONCE = 8  # for each person, whose receivers may all hang
RESEND_AFTER = timedelta(seconds=20)
AFTER_AN_OUTAGE = timedelta(seconds=3)
# By dotted path, since the services that hold them also queue jobs.
KINDS = {
    "fixture": "league.services.seasons.simulation.FIXTURE_JOB",
    "league": "league.services.transfer.league_files.LEAGUE_JOB",
    "archive": "league.services.transfer.archives.ARCHIVE_JOB",
    "trial": "league.services.packs.trials.TRIAL_JOB",
    "career": "league.services.careers.careers.CAREER_JOB",
    "squad-room": "league.services.market.rooms.FINISH_JOB",
    "finish-by-bots": "league.services.play.fixture_play.FINISH_JOB",
    "season-odds": "league.services.forecasts.season_odds.ODDS_JOB",
    "thousand-replays": "league.services.past.likelihoods.THOUSAND_JOB",
    "forecast": "league.services.forecasts.win_probability.LEARNING_JOB",
    "events": "league.services.telling.feed.EVENTS_JOB",
    "notices": "league.services.telling.sending.NOTICES_JOB",
    "push": "league.services.telling.push.PUSH_JOB",
    "webhook": "league.services.telling.webhook_posts.WEBHOOK_JOB",
    "mail": "league.services.work.mail.MAIL_JOB",
    "purge": "league.services.leagues.deletion.PURGE_JOB",
}
_TURNS = (
    "SELECT (SELECT MIN(turn) FROM league_job WHERE status = 'waiting' AND lane = %s AND run_after IS NULL), "
    "(SELECT MAX(turn) + 1 FROM league_job WHERE status <> 'failed' AND lane = %s AND owner = %s)"
)
_ADD = (
    "INSERT INTO league_job (kind, subject, status, attempts, error, lane, owner, urgent, turn, stalls_at) "
    "VALUES (%s, %s, 'waiting', 0, '', %s, %s, %s, %s, %s) ON CONFLICT (kind, subject) "
    "DO UPDATE SET urgent = league_job.urgent OR excluded.urgent"
)
_NEXT = (
    "SELECT id, kind, subject, attempts FROM league_job "
    "WHERE status = 'waiting' AND lane = %s AND (run_after IS NULL OR run_after <= %s) "
    "AND owner NOT IN (SELECT owner FROM league_job WHERE status = 'running' AND lane = 'deliveries' AND lane = %s "
    f"AND owner <> 0 GROUP BY owner HAVING COUNT(*) >= {DELIVERIES_AT_ONCE}) "
    "ORDER BY urgent DESC, turn, id LIMIT 1"
)
_CLAIM = (
    "UPDATE league_job SET status = 'running', attempts = attempts + 1, stalls_at = %s "
    "WHERE id = %s AND status = 'waiting'"
)


@dataclass(frozen=True)
class Kind:
    run: Callable[[int], None]
    give_up: Callable[[int, str], None] = lambda subject, reason: None  # shows the failure where people will see it
    lease: timedelta = timedelta(seconds=20)  # silence for this long means that the worker has died
    lane: Job.Lane = Lane.MATCHES
    urgent: bool = False  # people are waiting for it in a room or at a table
    most_attempts: int = MOST_ATTEMPTS


def delivery(run: Callable[[int], None], most_attempts: int = MOST_ATTEMPTS) -> Kind:
    """A sender mostly waits, so it is seldom late with its lease. A short one resumes soon after a restart."""
    return Kind(run, lease=timedelta(seconds=8), lane=Lane.DELIVERIES, most_attempts=most_attempts)


class LaterError(Exception):
    """The other end refused, or was away. The job waits twice as long each time, or for as long as it was told."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


@transaction.atomic
def enqueue(kind: str, subjects: Iterable[int], owner: int | None = 0, urgent: bool = False) -> None:
    """Add work in the caller's transaction. Work that is waiting keeps its place; any other starts afresh."""
    wanted = list(subjects)
    withdraw(kind, wanted)
    add(kind, wanted, owner, urgent)


def add(kind: str, subjects: list[int], owner: int | None = 0, urgent: bool = False) -> None:
    """As `enqueue`, for subjects that are known to have no job."""
    how, stalls_at = _kind(kind), _in_sql(RESEND_AFTER)
    ((served, own),) = plain_sql.execute(_TURNS, [how.lane.value, how.lane.value, owner or 0])
    for turn, subject in enumerate(subjects, max(served or 0, own or 0)):
        plain_sql.execute(_ADD, [kind, subject, how.lane.value, owner or 0, urgent or how.urgent, turn, stalls_at])
    if how.lane != Lane.DELIVERIES:
        transaction.on_commit(partial(broker.wake, len(subjects)))


@transaction.atomic
def add_payload(kind: str, payload: dict[str, Any], owner: int = 0) -> None:
    """For work that has no row of its own. Its `run` gets the payload back from `payloads`."""
    subject = secrets.randbits(62)
    add(kind, [subject], owner)
    Job.objects.filter(kind=kind, subject=subject).update(payload=payload)


def payloads(kind: str, subject: int) -> list[dict[str, Any]]:
    """One, or none if the job has gone."""
    return list(filter(None, Job.objects.filter(kind=kind, subject=subject).values_list("payload", flat=True)))


def enqueue_new(kind: str, due: QuerySet[Any], subject: str, owner: str) -> None:
    """For timed work: queue each of these rows' subjects that has no job in hand. Both names are of columns."""
    fresh = due.exclude(**{f"{subject}__in": in_hand(kind).values("subject")})
    for subject_id, owner_id in list(fresh.order_by().values_list(subject, owner).distinct()):
        enqueue(kind, [subject_id], owner_id)


def withdraw(kind: str, subjects: Iterable[int]) -> None:
    """A run that has begun may already have read its subject. It loses its row, and the power to end the work."""
    listed = Job.objects.filter(kind=kind, subject__in=list(subjects))
    listed.update(attempts=F("attempts"))  # no worker may claim one before the caller's changes can be seen
    listed.exclude(status=Job.Status.WAITING).delete()


def in_hand(kind: str) -> QuerySet[Job]:
    """Work that is waiting or running. Timed work leaves it alone, or it would begin again at every tick."""
    return Job.objects.filter(kind=kind).exclude(status=Job.Status.FAILED)


@contextmanager
def carrying_on(task: str) -> Iterator[None]:
    """Log a failure and go on, so that one bad row does not stop all the others."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Could not %s", task)


def keep_alive(kind: str, subject: int) -> None:
    """Work that may outlast `leases.RENEWED_FOR` calls this as it goes."""
    Job.objects.filter(kind=kind, subject=subject).update(stalls_at=timezone.now() + _kind(kind).lease)


def waiting_work(lane: Job.Lane = Lane.MATCHES) -> QuerySet[Job]:
    due = Q(run_after=None) | Q(run_after__lte=timezone.now())
    return Job.objects.filter(due, status=Job.Status.WAITING, lane=lane)


def give_way() -> None:
    """Long work that is not urgent calls this as it goes, so that an upload or a trial need not wait for its end."""
    while waiting_work(Lane.LONG).filter(urgent=True).exists():
        run_next(Lane.LONG)


def run_next(lane: Job.Lane = Lane.MATCHES) -> bool:
    """Run the job whose turn it is, if there is one."""
    while found := plain_sql.execute(_NEXT, [lane.value, _in_sql(timedelta()), lane.value]):
        job = Job(**dict(zip(("pk", "kind", "subject", "attempts"), found[0], strict=True)))
        if run(job):
            return True
    return False


def run(job: Job) -> bool:
    """False if another worker claimed it first."""
    kind = _kind(job.kind)
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, [_in_sql(kind.lease), job.pk])
        if not cursor.rowcount:
            return False
    job.attempts += 1
    with leases.renewed(job, kind.lease):
        try:
            kind.run(job.subject)
            plain_sql.execute("DELETE FROM league_job WHERE id = %s", [job.pk])
        except (CricketError, RefusedError) as refusal:
            _give_up(job, str(refusal))
        except LaterError as later:
            _try_again(job, str(later), timedelta(seconds=max(later.seconds, 2 * 2**job.attempts)))
        except Exception as error:
            if is_outage(error):
                logger.warning("The job %s is waiting for the database: %s", job, error)
                _outlast_outage(job)
            else:
                logger.exception("The job %s failed", job)
                _try_again(job, f"An error in Longroom ({type(error).__name__}); the server's log has the details.")
    return True


def run_all() -> None:
    while any(map(run_next, Lane)):
        pass


def sweep() -> None:
    """Wake workers for what the broker may have lost, and take back what a dead worker held."""
    now = timezone.now()
    stalled = Job.objects.filter(stalls_at__lt=now)
    for job in stalled.filter(status=Job.Status.RUNNING):
        with carrying_on(f"take back the job {job}"):
            _try_again(job, "The worker stopped before it finished.")
    unsent = stalled.filter(status=Job.Status.WAITING).exclude(lane=Lane.DELIVERIES)
    if unsent.exists():
        # Less the backlog, or the queue would grow for as long as the workers were busy or away.
        broker.wake(unsent.update(stalls_at=now + RESEND_AFTER) - broker.backlog())


def is_held_up() -> bool:
    """Whether some work has just found that it cannot be stored."""
    return Job.objects.filter(error=NO_DATABASE, run_after__gt=timezone.now() - AFTER_AN_OUTAGE).exists()


def _kind(name: str) -> Kind:
    kind: Kind = import_string(KINDS[name])
    return kind


def _in_sql(from_now: timedelta) -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now() + from_now)


def _outlast_outage(job: Job) -> None:
    """An outage is not the job's failure, so it gets its attempt back as soon as anything can be written."""
    while True:
        try:
            if not connection.in_atomic_block:
                connection.close()
            soon = timezone.now() + AFTER_AN_OUTAGE
            Job.objects.filter(pk=job.pk, attempts=job.attempts).update(
                status=Job.Status.WAITING, attempts=job.attempts - 1, error=NO_DATABASE, run_after=soon, stalls_at=soon
            )
        except Exception as error:
            if not is_outage(error):
                raise
            time.sleep(0.5)
        else:
            return


def _try_again(job: Job, reason: str, after: timedelta = timedelta()) -> None:
    when = {"run_after": timezone.now() + after} if after else {}
    if job.attempts >= _kind(job.kind).most_attempts:
        _give_up(job, reason)
    elif Job.objects.filter(pk=job.pk, attempts=job.attempts).update(status=Job.Status.WAITING, error=reason, **when):
        broker.wake(not after)


@transaction.atomic
def _give_up(job: Job, reason: str) -> None:
    _kind(job.kind).give_up(job.subject, reason)  # its subject before its row, as whoever queues it takes them
    own = Job.objects.filter(pk=job.pk, attempts=job.attempts)
    if not own.update(status=Job.Status.FAILED, error=reason, payload=None):
        transaction.set_rollback(True)  # the work has been done, or begun afresh
