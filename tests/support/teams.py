"""Invented teams for tests."""

from cricket_engine.charts.teams import Player, Rating, Team

# role, batting hand, bowling kind, batting rating, bowling rating
SHAPE = [
    ("batter", "left", "pace", 5, 14),
    ("batter", "right", "spin", 4, 12),
    ("batter", "right", "pace", 7, 15),
    ("batter", "left", "spin", 3, 9),
    ("wicketkeeper", "right", None, 2, 20),
    ("all-rounder", "right", "pace", -1, 2),
    ("all-rounder", "left", "spin", -3, 1),
    ("bowler", "right", "spin", -10, -2),
    ("bowler", "left", "pace", -14, -4),
    ("bowler", "right", "pace", -20, -5),
    ("bowler", "right", "pace", -28, -3),
    ("batter", "right", "pace", 0, 10),
    ("bowler", "left", "spin", -22, 1),
    ("all-rounder", "right", "pace", -7, 4),
    ("wicketkeeper", "left", None, -3, 20),
    ("bowler", "right", "pace", -25, 0),
]


def make_team(name="Harbour", size=16, edge=0):
    """`edge` makes every player that many points better with both bat and ball."""
    players = []
    for number, (role, bats, bowls, bat, bowl) in enumerate(SHAPE[:size], 1):
        ratings = dict.fromkeys(("t20", "odi", "test"), Rating(bat + edge, bowl - edge, matches=20))
        id_ = f"{name.lower()}-{number}"
        players.append(Player(id_, f"{name} {number}", role, role == "wicketkeeper", ratings, bats, bowls))
    return Team(name, tuple(players))


HARBOUR, UPLANDS = make_team("Harbour"), make_team("Uplands")
