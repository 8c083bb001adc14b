"""Who may bowl the next over, without leaving the innings impossible to finish."""

from collections.abc import Collection, Mapping


def fifth_of(overs: int) -> tuple[int, int]:
    """The quota, and how many bowlers may have one over more: 12 overs are shared 3, 3, 2, 2, 2."""
    return divmod(overs, 5)


def legal_bowlers(
    bowled: Mapping[str, int], overs_left: int, resting: Collection[str], quota: int, spare: int = 0
) -> list[str]:
    """`bowled` holds everyone who can bowl, with his overs so far; `resting` bowled in the last over.

    `spare` bowlers may exceed `quota` by one. Where injuries or rain leave no legal finish, the look-ahead
    gives way first and then the quota, so that there is always somebody to bowl.
    """
    spare -= sum(overs > quota for overs in bowled.values()) if spare else 0
    limit = quota + (spare > 0)
    # Of the overs after this one, its bowler can take every second and anyone else the odd one too.
    after = overs_left - 1
    own_share, share = after // 2, (after + 1) // 2
    rested, within_quota, capacity = [], [], 0
    for bowler, overs in bowled.items():
        if overs < quota:
            capacity += quota - overs if quota - overs < share else share
        if bowler not in resting:
            rested.append(bowler)
            if overs < limit:
                within_quota.append(bowler)
    if capacity - share >= after and spare <= 0:
        return within_quota or rested or list(bowled)
    takers = sum(0 <= quota - overs < share for overs in bowled.values())

    def leaves_a_finish(bowler: str) -> bool:
        left = quota - bowled[bowler]
        sure = capacity - min(left, share) + min(max(left - 1, 0), own_share)
        can_take_a_spare = takers - (left < share) + (0 <= left - 1 < own_share)
        return sure + max(0, min(spare - (left == 0), can_take_a_spare)) >= after

    return list(filter(leaves_a_finish, within_quota)) or within_quota or rested or list(bowled)
