"""The time and memory of `seedwalk analyze`, beside androguard's `AnalyzeAPK`, and as an app grows.

    PYTHONPATH=tests/benchmarks python3 -m seed.speed --apps DIR --out OUT --androguard PYTHON --grow apidemos

Both are timed as whole commands. Seedwalk's figure is the median of five runs, and androguard's is of one.
"""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

from harness import Run, add_options, chosen_apps, median, number, runner_from, section, table

from .multiply import multiply

RUNS = 5
GROWTH = (1, 2, 5, 10)
ANDROGUARD = """
import sys, loguru
loguru.logger.remove()
from androguard.misc import AnalyzeAPK
AnalyzeAPK(sys.argv[1])
"""
"""Its log is switched off, since writing it would take most of its time."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(*command: object) -> Cost:
    """The peak memory comes from `time`. A child of this process would start from this process's own peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        began = time.perf_counter()
        timed = ["time", "--format=%M", f"--output={peak.name}", *map(str, command)]
        done = subprocess.run(timed, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
        if done.returncode:
            sys.exit(f"error: {command[0]} failed on {command[-1]}: {done.stderr.strip()[-300:]}")
        return Cost(seconds, int(peak.read()) / 1024)


def analyze(binary: Path, apk: Path) -> tuple[Cost, int]:
    """The cost, and how many transitions it predicts."""
    with tempfile.TemporaryDirectory() as scratch:
        costs = [measure(binary, "analyze", "--out", os.path.join(scratch, str(run)), apk) for run in range(RUNS)]
        edges = len(Run(Path(scratch, "0"), [], "", 0, 0, []).read("seed.json")["transitions"])
    return sorted(costs, key=lambda cost: cost.seconds)[RUNS // 2], edges


def code_megabytes(apk: Path) -> float:
    with zipfile.ZipFile(apk) as archive:
        return sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".dex")) / 2**20


def beside_androguard(binary: Path, apps: dict[str, Path], python: str) -> str:
    rows, speeds, memories = [], [], []
    for name, apk in apps.items():
        (ours, _), theirs = analyze(binary, apk), measure(python, "-c", ANDROGUARD, apk)
        speeds.append(theirs.seconds / ours.seconds)
        memories.append(theirs.megabytes / ours.megabytes)
        times = [number(ours.seconds, 3), number(theirs.seconds, 1), number(speeds[-1])]
        sizes = [number(ours.megabytes), number(theirs.megabytes), number(memories[-1], 1)]
        rows.append([name, number(code_megabytes(apk), 1), *times, *sizes])
    rows.append(["Median", "", "", "", number(median(speeds)), "", "", number(median(memories), 1)])
    header = ["App", "Code, MB", "Seedwalk, s", "androguard, s", "Ratio", "Seedwalk, MB", "androguard, MB", "Ratio"]
    return section("Beside androguard", table(header, rows))


def growth(binary: Path, apk: Path, out: Path) -> str:
    out.mkdir(parents=True, exist_ok=True)
    rows = []
    for times in GROWTH:
        large = out / f"{apk.stem}-times-{times}.apk"
        if not large.exists():
            multiply(apk, times, large)
        (cost, edges), code = analyze(binary, large), code_megabytes(large)
        figures = [number(cost.seconds, 2), number(1000 * cost.seconds / code, 1), number(cost.megabytes)]
        rows.append([times, number(code, 1), number(edges), *figures])
    return section("Growth", table(["Copies", "Code, MB", "Transitions", "Seconds", "ms per MB", "Memory, MB"], rows))


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    add_options(parser)
    parser.add_argument("--androguard", metavar="PYTHON", help="a Python that has androguard installed")
    parser.add_argument("--grow", metavar="NAME", help="the app to multiply")
    options = parser.parse_args()
    if not (options.androguard or options.grow):
        parser.error("give --androguard, --grow or both")
    binary, apps = runner_from(options).binary, chosen_apps(options)
    if options.androguard:
        print(beside_androguard(binary, apps, options.androguard), end="\n\n", flush=True)
    if options.grow:
        print(growth(binary, options.apps / f"{options.grow}.apk", options.out))


if __name__ == "__main__":
    main()
