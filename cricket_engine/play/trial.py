"""Trying what a person has made, cards in a chart or a game's components, before a real match depends on it."""

from collections.abc import Sequence

from cricket_engine.charts.pack import Pack
from cricket_engine.charts.sheets.report import MOST_PROBLEMS, Problem
from cricket_engine.charts.teams import Team
from cricket_engine.errors import SetupError
from cricket_engine.play.registry import new_setup

_RESERVES = Team("Reserves", ())


def card_problems(teams: Sequence[Team], pack: Pack | None = None) -> list[Problem]:
    """Every card in a chart that its game refuses."""
    problems: list[Problem] = []
    accepted = set()
    for team in teams:
        for player in team.players:
            for game, card in player.cards.items():
                if (game, *card.items()) in accepted or len(problems) == MOST_PROBLEMS:
                    continue
                try:
                    new_setup(game, Team(team.name, (player,)), _RESERVES, pack=pack)
                    accepted.add((game, *card.items()))
                except SetupError as error:
                    problems.append(Problem(f"{team.name}: {error}"))
    return problems
