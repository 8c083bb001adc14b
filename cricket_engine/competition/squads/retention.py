"""Keeping some of last season's squad out of an auction or a draft."""

from collections.abc import Sequence
from itertools import accumulate

from cricket_engine.competition.squads.completion import check_pool
from cricket_engine.competition.squads.market import Market
from cricket_engine.competition.squads.money import LOWEST_PRICE
from cricket_engine.competition.squads.rules import Squad, SquadRules, Squads
from cricket_engine.errors import SquadError
from cricket_engine.words import counted

# Our own scale, in lakh from a purse of 120 crore. Any further player costs as much as the last.
_COSTS = (1500, 1200, 1000, 800, 600, 400)


def retention_costs(rules: SquadRules) -> list[int]:
    """What the first player kept takes from an auction purse, then the second, and so on."""
    costs = (_COSTS[min(place, len(_COSTS) - 1)] for place in range(rules.most_retained))
    return [max(LOWEST_PRICE, cost * rules.purse // SquadRules().purse // 5 * 5) for cost in costs]


def retain(market: Market, squads: Squads, team: int, held: Sequence[str], kept: Sequence[str]) -> Squads:
    """`squads` with this team's replaced by those that it keeps of the players it `held`. It pays if it has a purse."""
    rules, name = market.rules, market.teams[team]
    if len(set(kept)) < len(kept):
        raise SquadError("A player can be retained only once.")
    if len(kept) > rules.most_retained:
        raise SquadError(f"{name} can retain at most {counted(rules.most_retained, 'player')}, not {len(kept)}.")
    for player in kept:
        if player not in held:
            raise SquadError(f"{market.player(player).name} is not in the squad of {name}.")
    purse = None if squads[team].purse is None else rules.purse - sum(retention_costs(rules)[: len(kept)])
    after = squads | {team: Squad(tuple(sorted(kept, key=market.ranking.index)), purse)}
    check_pool(market, after)
    return after


def bot_retains(market: Market, squads: Squads, team: int, held: Sequence[str]) -> list[str]:
    """Its best players or, where they must be paid for, as many of them as saves most on their guide prices."""
    costs, kept = retention_costs(market.rules), list[str]()
    for player in sorted(held, key=market.ranking.index):
        if len(kept) == len(costs):
            break
        try:
            retain(market, squads, team, held, [*kept, player])
        except SquadError:
            continue
        kept.append(player)
    if squads[team].purse is None:
        return kept
    savings = [0, *accumulate(market.guide_prices[player] - cost for player, cost in zip(kept, costs, strict=False))]
    return kept[: savings.index(max(savings))]
