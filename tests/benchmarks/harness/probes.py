"""Things to sample while a command runs."""

from contextlib import suppress
from pathlib import Path

import psutil


def megabytes(pid: int, _folder: Path) -> float | None:
    """Resident memory of a process and its descendants, in which pages that they share count for each."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total / 1e6 or None
