from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError("Name a time zone such as Europe/London or Asia/Kolkata.")
