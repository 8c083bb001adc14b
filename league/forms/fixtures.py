"""What a commissioner fills in to correct a fixture or a table."""

import re
from typing import Any

from django import forms

from cricket_engine.scoring.overs import BALLS_PER_OVER
from league.forms.leagues import broadcast_field
from league.models import Entry, Fixture, League
from league.services import corrections

SCORE = re.compile(
    r"(\d{1,4})(?:\s*[/-]\s*(\d{1,2})|\s*all out)?\s*(?:\(|in)\s*(\d{1,3})(?:\.([0-5]))?\s*(?:overs?)?\)?"
)


class ScoreField(forms.CharField):
    def clean(self, value: Any) -> dict[str, int] | None:
        text = super().clean(value)
        if not text:
            return None
        if not (read := SCORE.fullmatch(text.lower())):
            raise forms.ValidationError("Write runs, wickets and overs, such as 162/5 (19.4).")
        runs, wickets, overs, balls = read.groups()
        return {
            "runs": int(runs),
            "wickets": int(wickets or 10),
            "balls": int(overs) * BALLS_PER_OVER + int(balls or 0),
        }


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
        self.fields["by"].choices = [("home", fixture.home), ("away", fixture.away)]  # type: ignore[attr-defined]


class ResultForm(FixtureForm):
    result = forms.ChoiceField()
    home_score = ScoreField(
        required=False, help_text="Such as 162/5 (19.4). Without scores, net run rates stay as they are."
    )
    away_score = ScoreField(required=False)

    def fit(self, fixture: Fixture) -> None:
        results = corrections.RESULTS | {"home": f"{fixture.home} won", "away": f"{fixture.away} won"}
        self.fields["result"].choices = list(results.items())  # type: ignore[attr-defined]
        self.fields["home_score"].label, self.fields["away_score"].label = str(fixture.home), str(fixture.away)


class DockForm(CorrectionForm):
    entry = forms.ModelChoiceField(Entry.objects.none(), label="Team")
    points = forms.IntegerField(min_value=-1000, max_value=1000, help_text="A negative number gives points back.")

    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["entry"].queryset = league.entries.all()  # type: ignore[attr-defined]
