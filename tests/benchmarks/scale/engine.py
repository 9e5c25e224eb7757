"""The engine alone, on a synthetic device: its rate, how it grows with the steps, and 64 workers."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path

from harness import Probe, Run, Runner, megabytes, number, section, table

ROOMS = 5000
WORKERS = 64
DEVICE_MILLIS = 10


def row(name: str, run: Run) -> list[str]:
    if run.failure:
        return [name, run.failure]
    steps, progress = run.summary["steps"], run.summary["progress"]
    last_tenth = next(row for row in progress if row["step"] >= steps * 0.9)
    micros = (progress[-1]["seconds"] - last_tenth["seconds"]) / (steps - last_tenth["step"]) * 1e6
    peak = max((value for _, value in run.samples), default=None)
    rate = steps / run.summary["seconds"]["explore"]
    return [name, *map(number, [steps, run.summary["states"], rate, micros, peak, run.folder_megabytes])]


def main() -> None:
    parser = ArgumentParser(prog="python3 -m scale.engine", description=__doc__)
    parser.add_argument("--built", type=Path, default=Path("target/release"), help="holds seedwalk and examples/")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--profile", default="frontier")
    parser.add_argument("--steps", type=int, default=1_000_000, help="of the long run; the short one has a tenth")
    options = parser.parse_args()
    if not (options.built / "examples").is_dir():
        sys.exit("error: first run `cargo build --release --workspace --bins --examples`")
    runner = Runner(options.built.resolve() / "seedwalk", options.out.resolve(), redo=True)
    runner.out.mkdir(parents=True, exist_ok=True)
    app, profile = runner.out / "maze.toy", runner.out / "toy.toml"
    app.write_text(f"maze {ROOMS}")
    plugin = f'plugin = "toy"\nlibrary = {json.dumps(str(options.built.resolve() / "examples/test_plugins"))}'
    profile.write_text(f"extends = {json.dumps(options.profile)}\n[seed]\n{plugin}\n[device]\n{plugin}\n")

    short, crowd = ["--steps", str(options.steps // 10)], ["--jobs", str(WORKERS)]
    slow = ["--set", f"device.millis={DEVICE_MILLIS}"]
    cases = {
        "one worker, short": short,
        "one worker, long": ["--steps", str(options.steps)],
        f"{WORKERS} workers": [*short, *crowd],
        f"{WORKERS} workers, {DEVICE_MILLIS} ms a command": [*short, *crowd, *slow],
    }
    rows = [
        row(
            name, runner.explore(f"engine/{index}", app, "--profile", str(profile), *flags, probe=Probe(0.1, megabytes))
        )
        for index, (name, flags) in enumerate(cases.items())
    ]
    header = ["Run", "Steps", "States", "Steps/s", "µs a step in the last tenth", "Peak MB", "Folder MB"]
    print(section(f"The engine with `{options.profile}`", table(header, rows)))


if __name__ == "__main__":
    main()
