"""The rate over a long run, and the memory of all its processes together."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness import Probe, Run, Runner, megabytes, number, percent, section, table

from . import reach
from .common import NO_CONFIRMING, conditions

WINDOWS = 10


def add_budget(parser: ArgumentParser) -> None:
    parser.epilog = "Without --only, it takes the largest APK that passes reach."
    parser.add_argument("--seconds", type=int, default=1200, help="for each app (default: %(default)s)")


def measure(runner: Runner, apps: dict[str, Path], options: Namespace) -> None:
    if not options.only:
        app = max(apps, key=lambda app: (not reach.exclusion(runner.out, app), apps[app].stat().st_size))
        apps = {app: apps[app]}
    arguments = ["--time", f"{options.seconds}s", *NO_CONFIRMING]
    for app, apk in apps.items():
        runner.explore(f"soak/{app}", apk, *arguments, budget=options.seconds, probe=Probe(0.5, megabytes))


def report(out: Path, apps: dict[str, Path]) -> str:
    runs = {app: run for app in apps if (run := Run.load(out / "soak" / app))}
    if not runs:
        return section("Long run", "Not run.")
    header = ["App", "Steps/s in each tenth", "Fall", "Peak MB in each tenth", "Peak MB", "Failed, or not counted"]
    rows = [_row(app, run, reach.exclusion(out, app)) for app, run in runs.items()]
    return section("Long run", conditions(runs.values(), "--time"), table(header, rows))


def _row(app: str, run: Run, excluded: str | None) -> list[str]:
    # Tenths of the budget, not of the run, so that one which stopped early shows a fall.
    width = float(run.option("--time").removesuffix("s")) / WINDOWS
    windows = [(index * width, (index + 1) * width) for index in range(WINDOWS)]
    rates = [run.rate(start, end) or 0 for start, end in windows]
    # From the best tenth, since the first is slowed by the JVM warming up and would hide a fall.
    fall = 1 - rates[-1] / max(rates) if max(rates) else None
    setup = run.summary.get("seconds", {}).get("setup", 0)
    peaks = [
        max((mb for time, mb in run.samples if start < time - setup <= end), default=None) for start, end in windows
    ]
    peak = max((mb for _, mb in run.samples), default=None)
    early = "ran out of things to do" if run.summary.get("outcome") == "exhausted" else None
    note = "; ".join(filter(None, [run.failure, early, excluded]))
    return [app, " ".join(map(number, rates)), percent(fall), " ".join(map(number, peaks)), number(peak), note]
