"""When a player's time runs out, the default move is played for him."""

import logging

from django.utils import timezone

from league.models import Match, Move
from league.services.sitting import Sitting, change

logger = logging.getLogger(__name__)

MINUTE, DAY = 60, 24 * 3600
CLOCKS = {
    20: "Live: 20 seconds a move",
    MINUTE: "Live: a minute a move",
    3 * MINUTE: "Live: 3 minutes a move",
    DAY: "A day a move",
    3 * DAY: "3 days a move",
    7 * DAY: "A week a move",
}


def play_overdue_moves() -> None:
    for match_id in list(Match.objects.filter(deadline__lt=timezone.now()).values_list("pk", flat=True)):
        try:
            change(match_id, _time_out)
        except Exception:
            logger.exception("Could not play the overdue move in match %s", match_id)


def _time_out(sitting: Sitting) -> None:
    deadline, seat, decision = sitting.match.deadline, sitting.seat_to_move, sitting.engine.decision
    if seat and decision and deadline and deadline < timezone.now():
        sitting.play(decision.default, Move.Maker.CLOCK)
        seat.timeouts += 1
