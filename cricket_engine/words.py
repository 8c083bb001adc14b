"""Small helpers for messages."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str], last_word: str = "and") -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {last_word} {last}" if others else last


def either(names: Iterable[str]) -> str:
    return listed(names, "or")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def signed(number: float, places: int = 0) -> str:
    return f"{number:+.{places}f}".replace("-", "−") if number else f"{0:.{places}f}"
