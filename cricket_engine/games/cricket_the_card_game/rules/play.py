"""A move being carried out: the few acts that both sides' plays are made of."""

from typing import Any

from cricket_engine.games.cricket_the_card_game.rules.board import Board
from cricket_engine.games.cricket_the_card_game.rules.components import Components, DeckCard, Face
from cricket_engine.games.cricket_the_card_game.rules.state import CardState, Roll
from cricket_engine.play.events import EVERYONE, Event, Log
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.words import counted


class Play(Board):
    __slots__ = ("log", "state")

    def __init__(self, parts: Components, state: CardState, log: Log) -> None:
        Board.__init__(self, parts, state.table, state.crease)  # one is made for every move, and `super` is slow
        self.state = state
        self.log = log

    @property
    def decided(self) -> bool:
        """Whether wickets or the target have ended the innings."""
        innings = self.state.record.innings[-1]
        return innings.target_reached or innings.all_out

    def team(self, seat: int) -> str:
        return self.state.record.sides[seat].name

    def say(self, kind: str, text: str, **data: Any) -> None:
        if self.log is not None:
            self.log.append(Event(EVERYONE, kind, text, data))

    def discard(self, card: DeckCard) -> None:
        seat = self.table.seat
        self.state.hands[seat].remove(card.id)
        self.table.camps[seat].discards.append(card.id)
        self.table.over.laid.append((seat, card.id))
        if self.log is not None:
            name = f"a {card.title}" if card.kind == "runs" else card.title
            self.say("card", f"{self.team(seat)} play {name}.", seat=seat, card=card.id)

    def roll_main_die(self, purpose: str) -> Face:
        face = self.state.dice.choice(self.parts.tables.main_die)
        self._show(0, face.coin if purpose == "toss" else str(face.number), purpose)
        return face

    def survives_challenge(self, number: int) -> bool:
        die = self.parts.tables.challenge_dice[number - 1]
        survives = self.state.dice.below(die.faces) >= die.ball_faces
        self._show(number, "bat" if survives else "ball", "challenge")
        return survives

    def change_ends(self) -> None:
        if self.crease.non_striker:
            self.crease.change_ends()

    def write(self, text: str, runs: int = 0, batter: str = "", stroke: int = 0, direction: int | None = None) -> None:
        """Score runs that the over has already counted. `stroke` is the number on the card or die, if one was hit."""
        entry = self._entry(batter or self.crease.striker, text)
        entry.runs, entry.direction = runs, direction
        if runs == stroke and runs in (4, 6):
            entry.boundary = runs
        innings = self.state.record.innings[-1]
        innings.add(entry)
        if self.log is not None:
            self.say("reprieve" if self.table.appeal else "runs", text, runs=runs, boundary=entry.boundary)
            total = innings.tally.batters[entry.batter].runs
            for crown in self.parts.tables.crowns:
                if total - runs < crown.runs <= total:
                    words = f"{self.batter_name(entry.batter)} reaches {crown.runs}: a {crown.name} crown."
                    self.say("crown", words, crown=crown.name)

    def dismiss(self, wicket: Wicket, how: str) -> None:
        innings = self.state.record.innings[-1]
        line = innings.tally.batters.get(wicket.player)
        text = f"OUT! {self.batter_name(wicket.player)} {how}, for {counted(line.runs if line else 0, 'run')}."
        entry = self._entry(self.crease.striker, text)
        entry.wickets = (wicket,)
        innings.add(entry)
        self.say("wicket", text, player=wicket.player)
        self.crease.remove(wicket.player)
        self.table.appeal = None
        if not (self.crease.striker or self.crease.waiting):
            self.change_ends()  # the survivor of a super over bats alone

    def _entry(self, batter: str, text: str) -> ScoreEntry:
        crease = self.crease
        partner = crease.striker if batter == crease.non_striker else crease.non_striker
        return ScoreEntry(crease.over, batter, partner, crease.bowler, text=text, ball=False)

    def _show(self, die: int, face: str, purpose: str) -> None:
        last = self.table.roll
        self.table.roll = Roll(die, face, purpose, last.count + 1 if last else 1)
        if self.log is not None:
            rolled = f"{self.team(self.table.batting)} roll challenge die {die}" if die else "The main die is rolled"
            self.say("roll", f"{rolled}: {face}.", die=die, face=face, purpose=purpose)
