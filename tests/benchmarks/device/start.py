"""The time from the command to the first step, for new and for cached apps."""

import shutil
import uuid
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from harness import Probe, Run, Runner, median, number, section, table
from harness.run import JOURNAL

from . import bulk
from .common import NO_CONFIRMING, conditions, trouble

MEGABYTE = 1_000_000
ARGUMENTS = ["--steps", "3", *NO_CONFIRMING]
KINDS = ("new", "cached")


class FirstStep:
    """Follows a journal as it grows, and gives one sample: when its first step is there."""

    def __init__(self) -> None:
        self.offset = 0
        self.found = False

    def __call__(self, _pid: int, folder: Path) -> float | None:
        if self.found or not (folder / JOURNAL).exists():
            return None
        with (folder / JOURNAL).open("rb") as journal:
            self.found = self._has_step(journal)
        return 1 if self.found else None

    def _has_step(self, journal: BinaryIO) -> bool:
        journal.seek(self.offset)
        for line in journal:
            if line.startswith(b'{"step":'):
                return True
            if line.endswith(b"\n"):
                self.offset += len(line)
        return False


def add_budget(parser: ArgumentParser) -> None:
    parser.epilog = "Without --only, it takes the APK whose size is nearest to 4 MB."
    parser.add_argument("--times", type=int, default=3, help="runs of each kind (default: %(default)s)")
    parser.add_argument("--megabytes", type=int, default=40, help="of generated code, or 0 (default: %(default)s)")


def measure(runner: Runner, apps: dict[str, Path], options: Namespace) -> None:
    if not options.only:
        apps = dict([min(apps.items(), key=lambda app: abs(app[1].stat().st_size - 4 * MEGABYTE))])
    if options.megabytes:
        generated = runner.out / "generated" / f"{options.megabytes}mb-of-code.apk"
        if not generated.exists():
            bulk.generate(generated, options.megabytes * MEGABYTE)
        apps = {**apps, generated.stem: generated}
    # A cache of its own, since every copy of an app would stay in the user's for a month.
    scratch = runner.out / "start-scratch"
    runner = replace(runner, environment={"SEEDWALK_CACHE": str(scratch / "cache")})
    again = replace(runner, redo=True)
    pairs = [(f"start/{app}/{time}", apk) for app, apk in apps.items() for time in range(1, options.times + 1)]
    pending = [(name, apk) for name, apk in pairs if not runner.kept(f"{name}-cached")]
    try:
        if pending:
            shutil.rmtree(scratch, ignore_errors=True)
            again.run("start/empty-cache", ["demo", *ARGUMENTS], probe=Probe(0.005, FirstStep()))
        for name, apk in pending:
            copy = _unseen_copy(apk, scratch)
            for kind in KINDS:
                again.explore(f"{name}-{kind}", copy, *ARGUMENTS, probe=Probe(0.005, FirstStep()))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def report(out: Path, apps: dict[str, Path]) -> str:
    apps = {**apps, **{apk.stem: apk for apk in sorted(out.glob("generated/*.apk"))}}
    rows, every = [], []
    for app, apk in apps.items():
        runs = [
            [Run.load(record.with_suffix("")) for record in sorted((out / "start" / app).glob(f"*-{kind}.json"))]
            for kind in KINDS
        ]
        if any(runs):
            sizes = [number(size / MEGABYTE, 1) for size in (apk.stat().st_size, _code_size(apk))]
            rows.append([app, *sizes, *map(_seconds, runs)])
            every += runs[0] + runs[1]
    if not rows:
        return section("Start", "Not run.")
    return section(
        "Start",
        conditions(every, "--steps"),
        table(["App", "APK, MB", "Code, MB", "New, s", "Cached, s"], rows),
        f"The demo, with an empty cache and Maven's as it was, s: {_seconds([Run.load(out / 'start/empty-cache')])}",
    )


def _seconds(runs: list[Run | None]) -> str:
    times = [run.samples[0][0] for run in runs if run and run.samples and not run.failure]
    figures = [number(median(times), 2)] if times else []
    if len(times) > 1:
        figures.append(f"({min(times):.2f} to {max(times):.2f}, {len(times)} runs)")
    if problems := [trouble(run) or "no step" for run in runs if not run or run.failure or not run.samples]:
        figures.append(f"{len(problems)} failed: {problems[0]}")
    return " ".join(figures)


def _unseen_copy(apk: Path, folder: Path) -> Path:
    """The cache knows an app by its checksum, which another archive comment changes."""
    folder.mkdir(parents=True, exist_ok=True)
    copy = shutil.copyfile(apk, folder / apk.name)
    with ZipFile(copy, "a") as archive:
        archive.comment = uuid.uuid4().hex.encode()
    return copy


def _code_size(apk: Path) -> int:
    with ZipFile(apk) as archive:
        return sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".dex"))
