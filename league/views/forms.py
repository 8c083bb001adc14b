from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from cricket_engine.errors import CricketError
from league.errors import RefusedError


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """A service's refusal becomes the form's error, so that nothing typed into it is lost."""
    try:
        yield
    except (CricketError, RefusedError) as refusal:
        form.add_error(None, str(refusal))
