"""Invented pools of players, for auctions and drafts."""

from cricket_engine.charts.teams import Player, Rating
from cricket_engine.competition.squads import Market, Squad, SquadRules
from cricket_engine.play.randomness import Dice

# role, usual batting rating, usual bowling rating
ROLES = [("wicketkeeper", -1, 20)] + [("batter", 0, 16)] * 3 + [("all-rounder", -5, 3)] * 2 + [("bowler", -20, 0)] * 4
SMALL = SquadRules(fewest=11, most=13, most_overseas=4, purse=6000, most_retained=3)


def make_player(id_, role="batter", bat=0, bowl=20, overseas=False, **facts):
    return Player(
        id_, id_.title(), role, role == "wicketkeeper", {"t20": Rating(bat, bowl)}, overseas=overseas, **facts
    )


def make_pool(size, seed=0):
    dice, pool = Dice.named(seed, "pool"), []
    for number in range(size):
        role, bat, bowl = ROLES[number % len(ROLES)]
        bat, bowl = bat + dice.roll() - dice.roll(), bowl + dice.roll() - dice.roll()
        overseas, bowls = dice.below(3) == 0, dice.choice(["pace", "spin"])
        pool.append(make_player(f"{role} {number}", role, bat, bowl, overseas, bowls=bowls))
    return pool


def make_market(teams=3, pool=None, rules=SMALL, **more):
    names = {team: f"Team {team}" for team in range(1, teams + 1)}
    return Market(rules, make_pool(teams * (rules.most + 1)) if pool is None else pool, names, **more)


def empty_squads(market, paid=True):
    return dict.fromkeys(market.teams, Squad((), market.rules.purse if paid else None))


def assert_legal(market, squads):
    """Counted from the players themselves, not by the code under test."""
    rules, signed = market.rules, [id_ for squad in squads.values() for id_ in squad.players]
    assert len(set(signed)) == len(signed)
    for squad in squads.values():
        players = [market.players[id_] for id_ in squad.players]
        assert rules.fewest <= len(players) <= rules.most
        assert sum(player.overseas for player in players) <= rules.most_overseas
        assert sum(player.keeper for player in players) >= rules.keepers
        assert sum(player.role in ("bowler", "all-rounder") for player in players) >= rules.bowlers
        assert squad.purse is None or squad.purse >= 0
