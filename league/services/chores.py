"""What happens because time has passed. Celery beat, or `serve`'s own worker, calls `tick` every second or two."""

import logging

from league.services import broadcasts, clocks, fixture_play, jobs, reminders, seasons, simulation
from league.services.market import deals, rooms

logger = logging.getLogger(__name__)

# Each is quick, finds what is due in the database, and is safe to run twice at once.
CHORES = [
    jobs.sweep,
    simulation.queue_due_fixtures,
    fixture_play.finish_overdue_matches,
    broadcasts.show_due_balls,
    seasons.start_due_seasons,
    clocks.play_overdue_moves,
    rooms.run_due_rooms,
    deals.settle_due_deals,
    reminders.queue_turn_mail,
]


def tick() -> None:
    for chore in CHORES:
        try:
            chore()
        except Exception:
            logger.exception("The chore %s failed", chore.__name__)
