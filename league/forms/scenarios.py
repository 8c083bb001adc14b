from typing import Any

from django import forms

from cricket_engine.errors import SetupError
from cricket_engine.play.scenarios import Scenario, ScenarioBook
from cricket_engine.play.setup import Option


class ScenarioForm(forms.Form):
    """A player's own scenario. Its fields are the settings that the game declares."""

    scenario: Scenario  # once it is valid

    def __init__(self, book: ScenarioBook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book = book
        self.fields |= {setting.key: _field(setting) for setting in book.settings}

    def clean(self) -> None:
        if not self.errors:
            try:
                self.scenario = self.book.compose(self.cleaned_data)
            except SetupError as error:
                raise forms.ValidationError(str(error)) from error


def _field(setting: Option) -> forms.Field:
    common: dict[str, Any] = {"label": setting.label, "help_text": setting.help, "initial": setting.default}
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **common)
    if isinstance(setting.default, int):
        return forms.IntegerField(min_value=setting.bounds[0], max_value=setting.bounds[1], **common)
    return forms.ChoiceField(choices=[(one, one.replace("-", " ").capitalize()) for one in setting.choices], **common)
