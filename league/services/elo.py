"""A rating in each game for players who have signed in."""

from django.db.models import F

from league.models import Elo, Match, Seat

K_FACTOR = 32
FEWEST_MOVES = 6  # a match given up at the toss says nothing


def rate(match: Match, seats: list[Seat]) -> None:
    """Rate a finished match, if two different members played it to its end themselves."""
    members = {seat.user_id for seat in seats if seat.user and not seat.user.is_guest and not seat.bot}
    if len(members) < 2 or match.moves.count() < FEWEST_MOVES:
        return
    home, away = (Elo.objects.get_or_create(user_id=seat.user_id, game=match.game)[0] for seat in seats)
    expected = 1 / (1 + 10 ** ((away.rating - home.rating) / 400))
    gain = round(K_FACTOR * ((0.5 if match.winner is None else 1 - match.winner) - expected))
    for seat, elo, change in zip(seats, (home, away), (gain, -gain), strict=True):
        seat.elo_change = change
        Elo.objects.filter(pk=elo.pk).update(rating=F("rating") + change, played=F("played") + 1)
