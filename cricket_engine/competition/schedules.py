"""Who meets whom in each round. Teams are numbers from 0, and the home side comes first in a pair."""

Pair = tuple[int, int]
Round = list[Pair]


def round_robin(size: int, meetings: int = 1) -> list[Round]:
    """The circle method. Each leg gives everyone half their matches at home, to within one; the next reverses it."""
    circle = size - 1 + size % 2
    leg = []
    for centre in range(circle):
        pairs = [
            _turned(((centre + step) % circle, (centre - step) % circle), step % 2 == 0)
            for step in range(1, circle // 2 + 1)
        ]
        if circle < size:
            pairs.insert(0, _turned((centre, circle), centre % 2 == 1))
        leg.append(pairs)
    return [[_turned(pair, meeting % 2 == 1) for pair in pairs] for meeting in range(meetings) for pairs in leg]


def ipl_pattern(size: int) -> list[Round]:
    """Everyone once; then their own group and their opposite number again. Nobody ever rests.

    The groups are the even and the odd numbers, so 0 and 1 are opposite numbers.
    """
    rematches = _ipl_rematches(size // 2)
    twice = {frozenset(pair) for pairs in rematches for pair in pairs}
    first = [
        [pair if frozenset(pair) in twice else _across_groups(pair, size // 2) for pair in pairs]
        for pairs in round_robin(size)
    ]
    hosted = {pair for pairs in first for pair in pairs}
    second = [[_turned(pair, pair in hosted) for pair in pairs] for pairs in rematches]
    just_met = {_turned(pair, True) for pair in first[-1]}
    second.sort(key=lambda pairs: len(just_met.intersection(pairs)))
    return first + second


def snake_groups(size: int, groups: int) -> list[list[int]]:
    """Deal seeds out and back (A B B A), so that the groups are about as strong as each other."""
    lap = [*range(groups), *reversed(range(groups))]
    return [[team for team in range(size) if lap[team % len(lap)] == group] for group in range(groups)]


def _ipl_rematches(group_size: int) -> list[Round]:
    rounds = []
    for pairs in round_robin(group_size):
        resting = set(range(group_size)).difference(*pairs)
        within = [(2 * home + group, 2 * away + group) for home, away in pairs for group in (0, 1)]
        rounds.append(within + [(2 * row, 2 * row + 1) for row in resting])
    if group_size % 2 == 0:
        rounds.append([(2 * row, 2 * row + 1) for row in range(group_size)])
    return rounds


def _across_groups(pair: Pair, group_size: int) -> Pair:
    """Of the teams that it meets once, each hosts half."""
    even, odd = sorted(pair, key=lambda team: team % 2)
    rows_apart = (odd // 2 - even // 2) % group_size
    return _turned((even, odd), rows_apart % 2 == 0)


def _turned(pair: Pair, turn: bool) -> Pair:
    return (pair[1], pair[0]) if turn else pair
