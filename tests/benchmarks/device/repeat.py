"""Whether one seed gives the same journal twice, the second time on a loaded machine."""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from harness import Json, Run, Runner, number, section, table

from . import reach
from .common import NO_CONFIRMING, conditions, trouble

TIMES = ("seconds", "setup_seconds")
# It ends by itself if the harness is killed.
SPIN = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(100_000))"


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument("--steps", type=int, default=1000, help="for each run (default: %(default)s)")
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="busy processes (default: one a core)")


def measure(runner: Runner, apps: dict[str, Path], options: Namespace) -> None:
    arguments = ["--steps", str(options.steps), "--seed", "1", *NO_CONFIRMING]
    for app, apk in apps.items():
        runner.explore(f"repeat/quiet/{app}", apk, *arguments, budget=options.steps)
        with _load(options.load):
            runner.explore(f"repeat/loaded/{app}", apk, *arguments, budget=options.steps)


def first_difference(one: Run, other: Run) -> str | None:
    for step, (left, right) in enumerate(zip_longest(_by_step(one), _by_step(other)), 1):
        if left != right:
            return f"step {step}, {_where(left, right)}"
    return None


def report(out: Path, apps: dict[str, Path]) -> str:
    runs = {app: [Run.load(out / "repeat" / kind / app) for kind in ("quiet", "loaded")] for app in apps}
    rows, passing = [], 0
    for app, (quiet, loaded) in runs.items():
        problem = trouble(quiet) or trouble(loaded) or (quiet and loaded and first_difference(quiet, loaded))
        excluded = reach.exclusion(out, app)
        passing += not problem and not excluded
        steps = number(quiet.summary.get("steps") if quiet else None)
        rates = [number(run.rate() if run else None) for run in (quiet, loaded)]
        rows.append([app, f"no: {problem}" if problem else "yes", steps, *rates, excluded or ""])
    return section(
        "Repeatability",
        f"{passing} of {len(apps)} apps pass reach and give the same journal twice.",
        conditions((run for pair in runs.values() for run in pair), "--steps"),
        table(["App", "Same", "Steps", "Steps/s, quiet", "Steps/s, loaded", "Not counted"], rows),
    )


@contextmanager
def _load(count: int) -> Iterator[None]:
    spinners = [subprocess.Popen([sys.executable, "-c", SPIN, str(os.getpid())]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def _by_step(run: Run) -> Iterator[Json]:
    """The whole journal without its times, cut after each step. The action comes first: it explains the rest."""
    group: Json = {}
    for kind, content in run.journal():
        if isinstance(content, dict):
            content = {key: value for key, value in content.items() if key not in TIMES}
        group.setdefault(kind, []).append(content)
        if kind == "step":
            yield {"action": content["action"], **group}
            group = {}
    yield group


def _where(left: object, right: object, path: str = "") -> str:
    """Descends to the first value that differs. A screen's id is a hash that says nothing, so it comes last."""
    if isinstance(left, list) and isinstance(right, list):
        return next((_where(a, b, path) for a, b in zip_longest(left, right) if a != b), path)
    if isinstance(left, dict) and isinstance(right, dict):
        keys = sorted({**left, **right}, key=lambda key: key == "id")
        key = next(key for key in keys if (key in left, left.get(key)) != (key in right, right.get(key)))
        return _where(left.get(key), right.get(key), f"{path}.{key}")
    return f"{path.lstrip('.') or 'journal'}: {json.dumps(left)[:60]} or {json.dumps(right)[:60]}"
