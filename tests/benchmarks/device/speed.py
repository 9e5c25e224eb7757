"""Steps a second of the random profile, the default profile's share of that, and warm restarts."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from harness import Run, Runner, median, number, percent, section, table

from . import reach
from .common import NO_CONFIRMING, conditions, trouble

TIMING = re.compile(r"timing: app=([\d.]+)")
"""What the device logs at `-v` when a connection ends."""


@dataclass(frozen=True)
class Speed:
    rate: float | None = None
    default_share: float | None = None
    restart_millis: float | None = None
    app_share: float | None = None
    restarts: int = 0

    def cells(self) -> list[str]:
        return [number(self.rate), percent(self.default_share), number(self.restart_millis), percent(self.app_share)]


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=int, default=60, help="for each app (default: %(default)s)")


def measure(runner: Runner, apps: dict[str, Path], options: Namespace) -> None:
    arguments = ["--profile", "random", "--time", f"{options.seconds}s", "-v", *NO_CONFIRMING]
    for app, apk in apps.items():
        runner.explore(f"speed/{app}", apk, *arguments, budget=options.seconds)


def restart_times(run: Run) -> list[float]:
    """A restart's time runs from the end of the step before it, so it includes the engine's work."""
    return [end - start for (_, start), (event, end) in pairwise(run.step_times) if event == "restart"]


def result(random: Run, default: Run | None) -> Speed:
    rate, seconds = random.rate(), random.summary["seconds"]["explore"]
    # The same stretch of both runs, since the JVM gets faster as it warms up.
    default_rate = default.rate(end=seconds) if default else None
    restarts = restart_times(random) + (restart_times(default) if default else [])
    in_app = [float(found) for found in TIMING.findall(random.log)]
    return Speed(
        rate=rate,
        default_share=default_rate / rate if rate and default_rate is not None else None,
        restart_millis=median(time * 1000 for time in restarts),
        app_share=sum(in_app) / seconds if in_app else None,
        restarts=len(restarts),
    )


def report(out: Path, apps: dict[str, Path]) -> str:
    runs = {app: Run.load(out / "speed" / app) for app in apps}
    counted: dict[str, list[Speed]] = {"views": [], "compose": []}
    rows: list[list[object]] = []
    for app, run in runs.items():
        default, excluded = reach.result(out, app), reach.exclusion(out, app)
        if run is None or run.failure:
            speed, note = Speed(rate=0 if run else None), trouble(run)
        else:
            speed, note = result(run, default.run), None
        # A run that failed counts as no steps at all, or leaving it out would raise the median.
        if run and default.listed and not excluded:
            counted[default.listed.ui].append(speed)
        rows.append([app, *speed.cells(), speed.restarts, "; ".join(filter(None, [note, excluded]))])
    figures = ["Steps/s", "Default profile's share", "Restart, ms", "Time in app and Android"]
    return section(
        "Speed",
        conditions(runs.values(), "--time"),
        table(["Median of", *figures], [_medians(ui, speeds) for ui, speeds in counted.items()]),
        table(["App", *figures, "Restarts", "Failed, or not counted"], rows),
    )


def _medians(ui: str, speeds: list[Speed]) -> list[str]:
    medians = Speed(
        rate=median(speed.rate for speed in speeds),
        default_share=median(speed.default_share for speed in speeds),
        restart_millis=median(speed.restart_millis for speed in speeds),
        app_share=median(speed.app_share for speed in speeds),
    )
    return [f"{len(speeds)} {'View' if ui == 'views' else 'Compose'} apps", *medians.cells()]
