from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from api.schema import shape
from api.views.common import paged
from cricket_engine.play.bots import bot_names
from cricket_engine.play.registry import all_games


class GameOption(Struct):
    key: str
    help: str
    default: bool | int | str
    choices: tuple[str, ...]


class Game(Struct):
    key: str
    title: str
    formats: tuple[str, ...]
    any_overs: bool
    rules: list[str]  # the default first
    bots: list[str]
    options: list[GameOption]


class GameRoutes(viewsets.GenericViewSet[Any]):
    filter_backends = []

    @extend_schema(operation_id="games_list", responses={200: shape(Game)})  # a list route's is put in a page
    def list(self, request: Request) -> Response:
        """Each game, with what it supports."""
        games = [
            Game(
                (info := game.info).key,
                info.title,
                info.formats,
                info.any_overs,
                [preset.key for preset in info.presets],
                bot_names(game),
                [GameOption(option.key, option.help, option.default, option.choices) for option in info.options],
            )
            for game in all_games().values()
        ]
        return paged(self, games)
