"""Finding a game's bots by name."""

from typing import Any

from cricket_engine.errors import SetupError
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.game import Bot, Game
from cricket_engine.play.randomness import Dice
from cricket_engine.words import either

DEFAULT_BOT, EXPERT_BOT = "steady", "expert"


class RandomBot:
    def move(self, view: Any, decision: Decision, dice: Dice) -> Move:
        return decision.sample(dice)


def bot_names(game: type[Game[Any, Any]]) -> list[str]:
    return ["random", *game.bots]


def make_bot(game: Game[Any, Any], name: str, seat: int) -> Bot:
    """Raises SetupError if the game has no such bot, or the bot does not play these rules."""
    if name == "random":
        return RandomBot()
    if name not in game.bots:
        raise SetupError(f"{game.info.title} has no bot called {name!r}. Use {either(bot_names(type(game)))}.")
    return game.bots[name](game, seat)
