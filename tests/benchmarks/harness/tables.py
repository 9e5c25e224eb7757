"""Figures as Markdown. A figure that was not measured is `None`, and shows as a dash."""

import re
import statistics
from collections.abc import Iterable, Sequence

MISSING = "–"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A row may be short, as when its first cells are a name and a failure."""
    lines = ["|".join(header), "|".join("-" * len(header))]
    lines += ["|".join([*map(_cell, row), *[""] * (len(header) - len(row))]) for row in rows]
    return "\n".join(f"|{line}|" for line in lines)


def section(title: str, *blocks: str) -> str:
    return "\n\n".join([f"## {title}", *filter(None, blocks)])


def median(values: Iterable[float | None]) -> float | None:
    """The median of the values that were measured."""
    measured = [value for value in values if value is not None]
    return statistics.median(measured) if measured else None


def number(value: float | None, digits: int = 0) -> str:
    return MISSING if value is None else f"{value:,.{digits}f}"


def percent(share: float | None, digits: int = 0) -> str:
    return MISSING if share is None else f"{share:.{digits}%}"


def _cell(value: object) -> str:
    """Cells hold apps' text, which must not become markup."""
    return MISSING if value is None else re.sub(r"([\\|<`*\[$])", r"\\\1", " ".join(str(value).split()))
