"""A finished command of Seedwalk's, and the folder that it wrote."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Json = dict[str, Any]

JOURNAL = "journal.jsonl"


def beside(folder: Path, extension: str) -> Path:
    """Unlike `with_suffix`, this keeps a dot in an app's name."""
    return folder.with_name(f"{folder.name}.{extension}")


@dataclass(frozen=True)
class Run:
    """`folder` is Seedwalk's own. What the harness saw is beside it, in `FOLDER.json` and `FOLDER.log`."""

    folder: Path
    arguments: list[str]
    binary: str
    """The first digits of the binary's SHA-256."""
    code: int | None
    """The exit code; `None` if the harness ended it for taking too long."""
    seconds: float
    samples: list[tuple[float, float]]
    """A probe's values, each after its time in seconds since the command."""

    @classmethod
    def load(cls, folder: Path) -> "Run | None":
        record = beside(folder, "json")
        return cls(folder, **json.loads(record.read_bytes())) if record.exists() else None

    def save(self) -> None:
        partial = beside(self.folder, "partial")
        fields = ["arguments", "binary", "code", "seconds", "samples"]
        partial.write_text(json.dumps({field: getattr(self, field) for field in fields}))
        partial.replace(beside(self.folder, "json"))

    def option(self, name: str) -> str:
        """The value that the command gave to an option such as `--time`."""
        return self.arguments[self.arguments.index(name) + 1]

    @cached_property
    def log(self) -> str:
        return beside(self.folder, "log").read_text(errors="replace")

    def read(self, file: str) -> Json:
        """A JSON file of the run's; empty if it was not written."""
        path = self.folder / file
        return dict(json.loads(path.read_bytes())) if path.exists() else {}

    @cached_property
    def summary(self) -> Json:
        return self.read("summary.json")

    @cached_property
    def graph(self) -> Json:
        return self.read("graph.json")

    @property
    def failure(self) -> str | None:
        """Why the command did not do its job. Findings are no failure."""
        if self.code is None:
            return f"ended by the harness after {self.seconds:.0f} s"
        if self.code not in (0, 1):
            lines = self.log.strip().splitlines() or [""]
            errors = [line for line in lines if line.startswith("error")]
            return f"exit {self.code}: {self.summary.get('error') or (errors or lines)[-1]}"[:300]
        if self.arguments[0] in ("explore", "demo") and self.summary.get("outcome") not in ("completed", "exhausted"):
            return f"outcome: {self.summary.get('outcome', 'no summary.json')}"
        return None

    @property
    def folder_megabytes(self) -> float:
        return sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file()) / 1e6

    def journal(self) -> Iterator[tuple[str, Any]]:
        """Each whole line of the journal, as its type and content."""
        if not (self.folder / JOURNAL).exists():
            return
        with (self.folder / JOURNAL).open("rb") as lines:
            for line in lines:
                if line.endswith(b"\n"):
                    yield from json.loads(line).items()

    def entries(self, kind: str) -> Iterator[Json]:
        """The journal's entries of one type, such as `step` or `finding`."""
        return (content for found, content in self.journal() if found == kind)

    @cached_property
    def step_times(self) -> list[tuple[str, float]]:
        """Each step's event, and when it ended in seconds since exploring began."""
        return [(step["action"]["event"], step["seconds"]) for step in self.entries("step")]

    def rate(self, start: float = 0, end: float = float("inf")) -> float | None:
        """Steps a second between two times of exploring; `None` if it was over by then."""
        end = min(end, self.summary.get("seconds", {}).get("explore", 0))
        return sum(start < time <= end for _, time in self.step_times) / (end - start) if end > start else None
