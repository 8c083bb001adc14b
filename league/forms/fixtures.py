"""What a commissioner fills in to correct a fixture or a table."""

from operator import attrgetter
from typing import Any

from django import forms
from django.db.models import F

from cricket_engine.competition.written_scores import read_score
from cricket_engine.errors import ScoringError
from cricket_engine.formats import Format, parse_format
from league.forms.leagues import broadcast_field
from league.models import Entry, Fixture, Season
from league.services.leagues import corrections


class ScoreField(forms.CharField):
    played: Format

    def validate(self, value: str) -> None:
        try:
            if value:
                read_score(value, self.played.overs, self.played.balls_per_over)
        except ScoringError as error:
            raise forms.ValidationError(str(error)) from error


class CorrectionForm(forms.Form):
    reason = forms.CharField(max_length=300, required=False, help_text="It goes in the league's log.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = self.fields.pop("reason")


class FixtureForm(CorrectionForm):
    def __init__(self, fixture: Fixture, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fit(fixture)

    def fit(self, fixture: Fixture) -> None:
        """Word the fields for this fixture."""


class RescheduleForm(FixtureForm):
    starts_at = forms.DateTimeField(widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"))
    broadcast_seconds = broadcast_field()

    def fit(self, fixture: Fixture) -> None:
        self.fields["starts_at"].label = f"New time ({fixture.season.league.time_zone})"
        self.initial = {"starts_at": fixture.starts_at, "broadcast_seconds": fixture.broadcast_seconds}


class ForfeitForm(FixtureForm):
    by = forms.ChoiceField(label="Who forfeits?")

    def fit(self, fixture: Fixture) -> None:
        both = [] if fixture.knockout else [("both", "Both sides: each loses")]
        home, away = fixture.names
        self.fields["by"].choices = [("home", home), ("away", away), *both]  # type: ignore[attr-defined]


class ResultForm(FixtureForm):
    result = forms.ChoiceField()
    home_score = ScoreField(required=False, max_length=80)
    away_score = ScoreField(required=False, max_length=80)

    def fit(self, fixture: Fixture) -> None:
        home, away = fixture.names
        results = corrections.RESULTS | {"home": f"{home} won", "away": f"{away} won"}
        played = parse_format(fixture.season.league.format)
        overs = played.overs
        offered = [(key, words) for key, words in results.items() if key != "draw" or not overs]
        self.fields["result"].choices = offered  # type: ignore[attr-defined]
        for name, side in ("home_score", home), ("away_score", away):
            self.fields[name].label, self.fields[name].played = side, played  # type: ignore[attr-defined]
        self.fields["home_score"].help_text = (
            "Such as 162/5 (19.4), or 150 all out. Without scores, net run rates stay as they are."
            if overs
            else "Such as 310 & 204/6d."
        )


class DockForm(CorrectionForm):
    entry = forms.ModelChoiceField(Entry.objects.none(), label="Team")
    points = forms.IntegerField(min_value=-1000, max_value=1000, help_text="A negative number gives points back.")

    def __init__(self, season: Season, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["entry"]
        field.queryset = Entry.objects.filter(seasons__season=season).annotate(then=F("seasons__name"))
        field.label_from_instance = attrgetter("then")
