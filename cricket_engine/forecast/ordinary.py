"""Ordinary cricketers: invented squads for a forecast to learn on, and the stand-in for a player with no rating."""

from cricket_engine.charts.teams import NEAREST_SETS, UNRATED, Player, Rating, Role, Team
from cricket_engine.play.randomness import Dice

# By place in the order: the role, bat, bowl and tempo.
_PLACES: tuple[tuple[Role, int, int, int], ...] = (
    ("batter", 1, 20, 1),
    ("batter", 1, 20, 1),
    ("batter", 1, 20, 0),
    ("batter", 1, 20, 0),
    ("wicketkeeper", 0, 20, 1),
    ("batter", -1, 14, 1),
    ("all-rounder", -5, 2, 1),
    ("all-rounder", -13, 0, 0),
    ("bowler", -26, -1, -2),
    ("bowler", -32, -2, -3),
    ("bowler", -34, -2, -3),
)
_BENCH = (2, 5, 6, 8, 9)  # the places that reserves cover
_WORSE_ON_THE_BENCH = 2
_BETWEEN_TEAMS, _BETWEEN_PLAYERS = 3.2, 3.0  # standard deviations, in rating points


def stand_in(place: int) -> Rating:
    """An ordinary player for this place on the team sheet, counted from 0."""
    _, bat, bowl, tempo = _PLACES[min(place, len(_PLACES) - 1)]
    return Rating(bat, bowl, tempo=tempo)


def invent_team(name: str, dice: Dice) -> Team:
    """Teams differ as much as nations do, and more than clubs, so that the worth of a rating is easy to measure."""

    def about(spread: float) -> float:
        return 2 * spread * (dice.fraction() + dice.fraction() + dice.fraction() - 1.5)

    batting, bowling, hitting, striking = (about(_BETWEEN_TEAMS * share) for share in (1, 1, 0.6, 0.4))
    players = []
    for number, place in enumerate((*range(len(_PLACES)), *_BENCH)):
        role, bat, bowl, tempo = _PLACES[place]
        worse = _WORSE_ON_THE_BENCH * (number >= len(_PLACES))
        rating = Rating(
            round(bat + batting - worse + about(_BETWEEN_PLAYERS * (1 - bat / 20))),
            bowl if bowl == UNRATED.bowl else round(bowl + bowling + worse + about(_BETWEEN_PLAYERS * 0.7)),
            matches=1 if worse else 10,
            tempo=round(tempo + hitting + about(_BETWEEN_PLAYERS)),
            threat=round(striking + about(_BETWEEN_PLAYERS * 0.7)),
            position=place + 1,
        )
        players.append(
            Player(
                f"{name}-{number}",
                f"{name} {number + 1}",
                role,
                role == "wicketkeeper",
                dict.fromkeys(NEAREST_SETS, rating),
                bats="left" if dice.below(3) == 0 else "right",
                bowls="spin" if dice.below(5) < 2 else "pace",
            )
        )
    return Team(name, tuple(players))
