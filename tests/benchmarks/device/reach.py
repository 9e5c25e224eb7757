"""How much of each app's page list the default profile reaches, and what it finds."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import Run, Runner, number, percent, section, table

from . import findings, pages
from .common import conditions, trouble


@dataclass(frozen=True)
class Reach:
    run: Run | None
    listed: pages.Listed | None
    missed: list[pages.Page]

    @property
    def problem(self) -> str | None:
        """Why the app does not pass; `None` if it does."""
        if why := trouble(self.run):
            return why
        if self.listed is None:
            return "no page list"
        return "under two thirds" if len(self.missed) * 3 > len(self.listed.pages) else None


@cache
def result(out: Path, app: str) -> Reach:
    run = Run.load(out / "reach" / app)
    listed = pages.listed(run.summary["package"], run.summary["version"]) if run and run.summary else None
    return Reach(run, listed, listed.missed(pages.seen(run)) if run and listed else [])


def exclusion(out: Path, app: str) -> str | None:
    """Why the app's speed and repeatability do not count: a stuck app is fast, and repeats itself."""
    problem = result(out, app).problem
    return problem and f"reach: {problem}"


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=int, default=120, help="for each app (default: %(default)s)")


def measure(runner: Runner, apps: dict[str, Path], options: Namespace) -> None:
    for app, apk in apps.items():
        run = runner.explore(f"reach/{app}", apk, "--time", f"{options.seconds}s", budget=options.seconds)
        (run.folder.parent / f"{app}.findings.md").write_text(findings.for_review(app, run), encoding="utf-8")


def report(out: Path, apps: dict[str, Path]) -> str:
    results = {app: result(out, app) for app in apps}
    passing = sum(reach.problem is None for reach in results.values())
    header = ["App", "Passes", "Steps", "Steps/s", "Reached", "Share", "Missed"]
    return section(
        "Reach",
        f"{passing} of {len(apps)} apps reach two thirds of their list.",
        conditions((reach.run for reach in results.values()), "--time"),
        table(header, [_row(app, reach) for app, reach in results.items()]),
        findings.overview({app: reach.run for app, reach in results.items() if reach.run}),
    )


def _row(app: str, reach: Reach) -> list[object]:
    row: list[object] = [app, f"no: {reach.problem}" if reach.problem else "yes"]
    if reach.run:
        row += [number(reach.run.summary.get("steps")), number(reach.run.rate())]
    if reach.listed:
        total = len(reach.listed.pages)
        reached = total - len(reach.missed)
        row += [f"{reached} of {total}", percent(reached / total), ", ".join(map(pages.short_name, reach.missed))]
    return row
