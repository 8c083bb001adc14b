"""Cricsheet names people and we give them ids. These two classes translate, one for each direction."""

import re
from hashlib import sha256

from cricket_engine.cricsheet import schema
from cricket_engine.scoring.record import MatchRecord, Side

UNNAMED_SUBSTITUTE = ""


class Roster(dict[str, str]):
    """One side's ids by their names in the file. Anyone who plays without being listed joins the side."""

    def __init__(self, team: str, info: schema.Info, ours: schema.SideExtension, warnings: list[str]) -> None:
        super().__init__({"": ""})  # the missing partner of a last batter who stands alone
        self.side = Side(team, captain=ours.captain, keeper=ours.keeper, bot=ours.bot)
        self._registry = info.registry.people if info.registry else {}
        self._ours = ours.people
        self._warnings = warnings
        for label in filter(None, info.players.get(team, [])):
            self._enrol(label)
        self.listed = len(self.side.players)

    def __missing__(self, label: str) -> str:
        if self.listed:
            self._warnings.append(f"{label} plays for {self.side.name} but is not in its list of players.")
        return self._enrol(label)

    def fielder(self, label: str) -> str:
        """A substitute may field without being in the side."""
        if label in self:
            return self[label]
        id_, name = self._identify(label)
        self.side.substitutes[id_] = name
        return id_

    def _enrol(self, label: str) -> str:
        id_, name = self._identify(label)
        self[label] = id_
        self.side.players[id_] = name
        return id_

    def _identify(self, label: str) -> tuple[str, str]:
        return self._ours.get(label) or (self._registry.get(label) or label, label)


class Labels:
    """A name for the file for each person. A second person of one name is "A Name (2)", as in Cricsheet's files."""

    def __init__(self, record: MatchRecord) -> None:
        self.registry: dict[str, str] = {}
        self.extensions = tuple(schema.SideExtension({}, side.captain, side.keeper, side.bot) for side in record.sides)
        self._sides = record.sides
        self._labels: tuple[dict[str, str], ...] = ({"": ""}, {"": ""})
        for number, side in enumerate(record.sides):
            for player in side.players:
                self.of(number, player)

    def of(self, side: int, player: str) -> str:
        labels = self._labels[side]
        if player not in labels:
            labels[player] = self._label(side, player)
        return labels[player]

    def _label(self, side: int, player: str) -> str:
        name, registry_id = self._sides[side].name_of(player), self._registry_id(side, player)
        label, number = name, 1
        while self.registry.setdefault(label, registry_id) != registry_id:
            number += 1
            label = f"{name} ({number})"
        if (registry_id, label) != (player, name):
            self.extensions[side].people[label] = player, name
        return label

    def _registry_id(self, side: int, player: str) -> str:
        """A real player keeps his id. Any other is unique only within its team, so the team goes into it."""
        if re.fullmatch("[0-9a-f]{8}", player):
            return player
        return sha256(f"{self._sides[side].name}/{player}".encode()).hexdigest()[:8]
