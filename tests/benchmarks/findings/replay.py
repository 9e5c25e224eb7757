"""Explores each app with the default profile, then replays some of its states, or its confirmed findings."""

import json
import random
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import median

from harness import Json, Run, Runner, add_options, chosen_apps, percent, runner_from, section, table

STATES = 20
REPLAYS = 10
STILL_HAPPENS = 1
TOUCHABLE = 0b11110
"""A node's flags for clickable, long-clickable, editable and checkable."""
LIST = 1 << 13


def first_screens(run: Run) -> dict[int, Json]:
    """The screen that each state was discovered with."""
    nodes: list[Json] = []
    screens: dict[str, Json] = {}
    states = {}
    for kind, entry in run.journal():
        if kind == "screen":
            nodes += entry["new_nodes"]
            screens[entry["id"]] = entry
        elif kind == "step" and entry["new_state"]:
            screen = screens[entry["screen"]]
            states[entry["to"]] = {**screen, "nodes": [nodes[number] for number in screen["nodes"]]}
    return states


def fingerprint(screen: Json) -> object:
    """The facts that name the page, and the class and id of each widget of its top window. A list's rows count once."""
    windows = [(window["kind"], window.get("origin")) for window in screen["windows"] if window["kind"] != "overlay"]
    kinds = iter(window["kind"] for window in screen["windows"])
    widgets: Counter[object] = Counter()
    list_depth = None
    for node in screen["nodes"]:
        if node["depth"] == 0 and next(kinds) != "overlay":
            widgets.clear()
        if list_depth is not None and node["depth"] <= list_depth:
            list_depth = None
        if node["flags"] & TOUCHABLE:
            widget = (node["class"], node.get("id"), list_depth is None)
            widgets[widget] = widgets[widget] + 1 if list_depth is None else 1
        if list_depth is None and node["flags"] & LIST:
            list_depth = node["depth"]
    fragments = [fragment["class"] for fragment in screen["fragments"]]
    return screen["facts"]["activity"], screen["facts"].get("route"), fragments, windows, widgets


def replay_states(runner: Runner, name: str, run: Run) -> tuple[int, list[int], list[int]]:
    """How many states were drawn, the steps to each that was reached, and the numbers of the others."""
    screens = first_screens(run)
    drawn = sorted(random.Random(1).sample(sorted(screens), min(STATES, len(screens))))
    replay = runner.run(f"states/{name}", ["replay", str(run.folder), "--state", ",".join(map(str, drawn))])
    seen = {state: replay.read(f"state-{state}.json") for state in drawn}
    reached = [
        state for state in drawn if seen[state] and fingerprint(seen[state]["screen"]) == fingerprint(screens[state])
    ]
    return len(drawn), [len(seen[state]["steps"]) for state in reached], sorted(set(drawn) - set(reached))


def replay_finding(runner: Runner, name: str, run: Run, finding: str) -> int:
    """In how many replays, each by a command of its own, the finding still happens."""
    kept: Path = runner.out / "findings" / f"{name}-{finding}.json"
    if runner.redo or not kept.exists():
        command = [str(runner.binary), "replay", str(run.folder), "--finding", finding]
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(
            json.dumps([subprocess.run(command, capture_output=True, check=False).returncode for _ in range(REPLAYS)])
        )
    return list(json.loads(kept.read_bytes())).count(STILL_HAPPENS)


def runs_table(_runner: Runner, runs: dict[str, Run]) -> str:
    def row(name: str, summary: Json) -> list[object]:
        parts = [f"{summary['activities']['reached']} of {summary['activities']['total']}"]
        parts += [f"{summary['methods']['covered']} of {summary['methods']['total']}"]
        findings = ", ".join(f"{finding['verdict']} ({finding['steps']})" for finding in summary["findings"])
        return [name, summary["pages"], summary["transitions"], summary["states"], *parts, findings]

    header = ["App", "Pages", "Transitions", "States", "Activities", "Methods", "Findings (steps)"]
    return section("Runs", table(header, [row(name, run.summary) for name, run in runs.items()]))


def states_table(runner: Runner, runs: dict[str, Run]) -> str:
    results = {name: replay_states(runner, name, run) for name, run in runs.items()}
    rows = [
        (name, f"{len(steps)} of {drawn}", median(steps) if steps else None, " ".join(map(str, missed)))
        for name, (drawn, steps, missed) in results.items()
    ]
    drawn, reached = sum(result[0] for result in results.values()), sum(len(result[1]) for result in results.values())
    total = f"{reached} of {drawn} states were reached again ({percent(reached / drawn)})."
    return section("States", total, table(["App", "Reached", "Median steps", "Missed"], rows))


def findings_table(runner: Runner, runs: dict[str, Run]) -> str:
    rows = [
        (
            name,
            finding["exception"],
            finding["frame"],
            finding["steps"],
            replay_finding(runner, name, run, finding["id"]),
        )
        for name, run in runs.items()
        for finding in run.summary["findings"]
        if finding["verdict"] == "confirmed"
    ]
    total = f"{sum(row[-1] == REPLAYS for row in rows)} of {len(rows)} confirmed findings replayed every time."
    return section("Findings", total, table(["App", "Exception", "Frame", "Steps", f"Of {REPLAYS}"], rows))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["runs", "states", "findings"])
    parser.add_argument("--steps", type=int, default=2000, help="of each run (default: %(default)s)")
    add_options(parser)
    options = parser.parse_args()
    runner, apps = runner_from(options), chosen_apps(options)
    runs = {name: runner.explore(f"runs/{name}", apk, "--steps", str(options.steps)) for name, apk in apps.items()}
    if failed := [name for name, run in runs.items() if run.failure]:
        sys.exit(f"error: exploring {failed[0]} failed: {runs[failed[0]].failure}")
    print({"runs": runs_table, "states": states_table, "findings": findings_table}[options.what](runner, runs))


if __name__ == "__main__":
    main()
