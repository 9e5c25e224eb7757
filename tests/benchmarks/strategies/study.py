"""A comparison, made or resumed by `seedwalk compare`."""

import csv
import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree

from harness import Json, Runner, table


@dataclass(frozen=True)
class Study:
    folder: Path
    results: Json
    runs: list[dict[str, str]]

    @classmethod
    def make(cls, runner: Runner, name: str, apps: Iterable[Path], *arguments: str) -> "Study":
        folder = runner.out / name
        if runner.redo and (folder / "comparison.json").exists():
            rmtree(folder)
        command = [str(runner.binary), "compare", *map(str, apps), *arguments, *runner.extra, "--out", str(folder)]
        # Findings give 1, and failed runs 3; both are results.
        if (code := subprocess.run(command, stdout=sys.stderr, check=False).returncode) not in (0, 1, 3):
            sys.exit(f"error: seedwalk compare ended with {code}")
        with (folder / "runs.csv").open(newline="") as rows:
            return cls(folder, json.loads((folder / "results.json").read_bytes()), list(csv.DictReader(rows)))

    def counted(self, app: str, profile: str) -> list[dict[str, str]]:
        seeds = self.results["apps"][app][profile]["seeds"]
        return [
            run for run in self.runs if (run["app"], run["profile"]) == (app, profile) and int(run["seed"]) in seeds
        ]

    def values(self, app: str, profile: str, column: str) -> list[float]:
        return [float(run[column] or 0) for run in self.counted(app, profile)]

    def caveats(self) -> str:
        """How many runs count, and the failed ones."""
        count = f"{self.results['counted']} of {self.results['planned']} runs of {self.results['budget']} count."
        failures = [[failure["run"], failure["reason"]] for failure in self.results["failures"]]
        return f"{count}\n\n{table(['Failed run', 'Why'], failures)}" if failures else count
