"""How long each command takes, on the smallest and the largest APK of a folder."""

import json
import shutil
import subprocess
import time
from argparse import ArgumentParser
from pathlib import Path

from harness import add_options, chosen_apps, number, runner_from, section, table

QUICK = "--set confirm.enabled=false"
COMMANDS = {
    "`analyze`": "analyze app.apk --out seed",
    "`explore`, the first step": "explore app.apk --steps 1 --out first",
    "`explore`, 1,000 steps": f"explore app.apk --steps 1000 --out old {QUICK}",
    "`explore`, 1,000 steps of `frontier`": f"explore app.apk --profile frontier --steps 1000 --out new {QUICK}",
    "`explore --resume`, one more step": "explore app.apk --steps 1001 --out old --resume",
    "`explore --from`, one step": f"explore app.apk --steps 1 --from first --out onward {QUICK}",
    "`replay --state`, the middle one": "replay old --state {state}",
    "`report`": "report old",
    "`merge` of the two runs": "merge old new --out both",
    "`diff` of the two runs": "diff old new --no-replay",
    "`compare`, two runs of 10 steps": "compare app.apk --profiles random,frontier --seeds 1 --steps 10 --out study",
    "`doctor`": "doctor",
    "`plugin list`": "plugin list",
    "`plugin new`": "plugin new detector checks",
}


def seconds(binary: Path, line: str, folder: Path) -> float:
    summary = folder / "old/summary.json"
    state = json.loads(summary.read_bytes())["states"] // 2 if summary.exists() else 0
    began = time.monotonic()
    command = [str(binary), *line.format(state=state).split()]
    ran = subprocess.run(command, check=False, cwd=folder, capture_output=True, text=True)
    if ran.returncode not in (0, 1):
        raise SystemExit(f"error: `{line}` failed in {folder}:\n{ran.stdout}{ran.stderr}")
    return time.monotonic() - began


def main() -> None:
    parser = ArgumentParser(prog="python3 -m scale.commands", description=__doc__)
    add_options(parser)
    options = parser.parse_args()
    runner = runner_from(options)
    by_size = sorted(chosen_apps(options).values(), key=lambda apk: apk.stat().st_size)
    header, columns = ["Seconds"], []
    for apk in by_size[0], by_size[-1]:
        folder = runner.out / "commands" / apk.stem
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        shutil.copy(apk, folder / "app.apk")
        seconds(runner.binary, "explore app.apk --steps 1 --out fills-the-cache", folder)
        header.append(f"{apk.stem}, {apk.stat().st_size / 1e6:.1f} MB")
        columns.append([number(seconds(runner.binary, line, folder), 2) for line in COMMANDS.values()])
    print(section("Every command", table(header, zip(COMMANDS, *columns, strict=True))))


if __name__ == "__main__":
    main()
