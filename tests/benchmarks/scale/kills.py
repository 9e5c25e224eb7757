"""Kills a run with SIGKILL at random moments, resumes it each time, and checks what was lost and what was left."""

import json
import random
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from harness import number, section, table

STAGES = ["setting up", "exploring", "confirming or writing"]
PATIENCE = 5
"""Seconds that the killed command's processes get to end."""


def whole_lines(journal: Path) -> bytes:
    content = journal.read_bytes() if journal.exists() else b""
    return content[: content.rfind(b"\n") + 1]


def kinds(lines: bytes) -> set[str]:
    return {kind for line in lines.splitlines() for kind in json.loads(line)}


def stage(before: bytes, after: bytes) -> str:
    """What a command was doing, from the lines that it added to the journal."""
    if "explored" in kinds(after):
        return STAGES[2]
    return STAGES[1] if "step" in kinds(after[len(before) :]) else STAGES[0]


def survivors(process: subprocess.Popen[bytes]) -> int:
    """Kills the command alone, and counts its descendants that outlive it."""
    root = psutil.Process(process.pid)
    root.suspend()
    family = root.children(recursive=True)
    process.kill()
    process.wait()
    deadline = time.monotonic() + PATIENCE
    while (alive := [member for member in family if is_alive(member)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    for member in alive:
        member.kill()
    return len(alive)


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def check_finished(folder: Path, code: int, steps: int) -> None:
    """Every crash that a step recorded must be counted in a finding."""
    if code not in (0, 1):
        sys.exit(f"error: resuming {folder} gave exit code {code}")
    summary = json.loads((folder / "summary.json").read_bytes())
    entries = [json.loads(line) for line in whole_lines(folder / "journal.jsonl").splitlines()]
    crashes = sum("crash" in entry["step"]["effects"] for entry in entries if "step" in entry)
    counted = sum(finding["count"] for finding in summary["findings"] if finding["detector"] == "crash")
    if (summary["outcome"], summary["steps"], counted) != ("completed", steps, crashes):
        sys.exit(f"error: {folder} is {summary['outcome']} after {summary['steps']} steps: {counted}/{crashes} crashes")


def main() -> None:
    parser = ArgumentParser(prog="python3 -m scale.kills", description=__doc__)
    parser.add_argument("app", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    parser.add_argument("--seedwalk", default="seedwalk", metavar="FILE", help="the binary (default: on the PATH)")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--steps", type=int, default=400, help="of each run; a new one follows one that finishes")
    parser.add_argument("--latest", type=float, default=6, help="the most seconds before a kill")
    parser.add_argument("--seed", type=int, default=1, help="of the moments")
    options = parser.parse_args()
    options.out.mkdir(parents=True)
    folder, moments = options.out / "run", random.Random(options.seed)
    journal = folder / "journal.jsonl"
    command = [options.seedwalk, "explore", options.app, "--steps", str(options.steps), "--out", folder, "--resume"]

    stages: Counter[str] = Counter()
    finished, left, silence = 0, 0, 0.0
    while stages.total() < options.kills or folder.exists():
        before = whole_lines(journal)
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        try:
            code = process.wait(moments.uniform(0, options.latest) if stages.total() < options.kills else None)
        except subprocess.TimeoutExpired:
            killed = time.time()
            left += survivors(process)
            stages[doing := stage(before, whole_lines(journal))] += 1
            if doing == STAGES[1]:
                silence = max(silence, killed - journal.stat().st_mtime)
            code = None
        if not whole_lines(journal).startswith(before):
            sys.exit(f"error: resuming {folder} lost lines of its journal")
        if code is not None:
            check_finished(folder, code, options.steps)
            finished += 1
            shutil.rmtree(folder)

    header = [*(f"Kills while {name}" for name in STAGES), "Runs finished", "Processes left", "Longest unrecorded, ms"]
    row = [*(str(stages[name]) for name in STAGES), str(finished), str(left), number(silence * 1000)]
    print(section("Killing and resuming", table(header, [row])))
    sys.exit(1 if left else 0)


if __name__ == "__main__":
    main()
