"""One setup, resolved: its options, its squads' ratings and the modifiers that are in force."""

from cricket_engine.formats import Format
from cricket_engine.games.stumped.cards import squad_for
from cricket_engine.games.stumped.components import Modifier, ModifierKind
from cricket_engine.games.stumped.kit import (
    PRINTED_NEW_BALL_OVERS,
    PRINTED_NEW_BALL_SHIFT,
    PRINTED_PITCH_SHIFTS,
    load_kit,
)
from cricket_engine.play.setup import Setup

OVERS_A_DAY, OVERS_A_SESSION = 90, 30


class Rules:
    def __init__(self, setup: Setup, format_: Format) -> None:
        options, limited = setup.options, format_.overs is not None
        self.setup = setup
        self.overs = format_.overs
        self.rating_set = format_.rating_set
        self.printed = setup.rules == "printed"
        self.kit = load_kit(setup.components)
        self.book = self.kit.book(self.rating_set)

        self.pitch = bool(options["pitch"])
        self.rain = bool(options["rain"])
        self.injuries = bool(options["injuries"])
        self.free_hits = limited and bool(options["free_hits"])
        self.super_overs = bool(options["super_overs"])
        self.tactics = bool(options["tactics"])
        self.realism = bool(options["realism"])
        self.printed_limits = bool(options["printed_limits"])
        self.place_fielders = bool(options["place_fielders"])
        self.impact_player = limited and bool(options["impact_player"])
        self.overseas_cap = int(options["overseas_cap"])
        self.days = int(options["days"])
        self.companion = bool(options["companion"])
        self.match_overs = 2 * self.overs if self.overs else self.days * OVERS_A_DAY

        self.squads = [
            squad_for(team, self.rating_set, () if self.printed else (*orders.eleven, *orders.substitutes))
            for team, orders in zip(setup.teams, setup.orders, strict=True)
        ]
        self.ratings = [{id_: player.rating(self.rating_set) for id_, player in squad.items()} for squad in self.squads]

        self.pitches = {modifier.at: modifier for modifier in self._modifiers("pitch", self.pitch)}
        self.new_ball = self._modifiers("new ball", bool(options["new_ball"]))
        self.phases = self._modifiers("phase", self.realism)
        self.innings = {modifier.at: modifier for modifier in self._modifiers("innings", self.realism)}
        self.settling: list[Modifier] = []  # by balls faced
        for stage in self._modifiers("settling", self.realism):
            self.settling += [stage] * (stage.at - len(self.settling))
        self.plans: dict[tuple[int, tuple[str, ...], int], list[dict[str, float]]] = {}  # kept for attack.py

    def name(self, side: int, player: str) -> str:
        return self.squads[side][player].name

    def team(self, side: int) -> str:
        return self.setup.teams[side].name

    def _modifiers(self, kind: ModifierKind, wanted: bool) -> list[Modifier]:
        book = self.rating_set
        if not wanted:
            return []
        if self.printed and kind == "pitch":
            return [Modifier(book, kind, entry, shift, 0) for entry, shift in enumerate(PRINTED_PITCH_SHIFTS)]
        if self.printed and kind == "new ball":
            return [Modifier(book, kind, PRINTED_NEW_BALL_OVERS, PRINTED_NEW_BALL_SHIFT, 0)]
        return self.kit.modifiers(book, kind)
