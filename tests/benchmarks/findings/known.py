"""Reaches three crashes of the Themis benchmark, and checks Seedwalk's claim that their paths are minimal.

Each app is explored first. If that misses the crash, a script with idle steps mixed in leads to it. The confirmed path is
then played from a fresh install through the `external` selector: once whole, and once without each of its steps.
"""

import json
import random
import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

from harness import Json, Run, Runner, add_options, chosen_apps, runner_from, section, table

IDLE_STEPS = 100
IDLE_ACTIONS: list[Json] = [
    {"event": "wait", "millis": 300},
    {"event": "key", "code": 24},
    {"event": "key", "code": 25},
]
"""Waiting, and the volume keys."""


@dataclass(frozen=True)
class Known:
    exception: str
    """Occurs in the trace, and `frame` after it."""
    frame: str
    script: list[Json]
    events: tuple[str, ...] = ()

    def found_in(self, run: Run) -> Json | None:
        """The summary's entry for this crash."""
        for raised in run.entries("finding"):
            if self.frame in raised["alert"]["details"].partition(self.exception)[2]:
                return next(dict(entry) for entry in run.summary["findings"] if entry["id"] == raised["id"])
        return None


def click(**widget: str) -> Json:
    return {"event": "click", **widget}


KNOWN = {
    "aphoto116": Known(
        "InflateException", "SettingsActivity.onCreate", [click(label="More options"), click(label="Settings")]
    ),
    "diary": Known(
        "IllegalArgumentException",
        "DetailRecyclerViewAdapter.getDiaryImageIdAt",
        [
            click(label="Cinema"),
            click(id="fab_attach_picture"),
            click(label="Cooking"),
            click(label="Open Navigation"),
            click(label="Diary"),
            {"event": "long-click", "id": "detail_card_view"},
            click(label="OK"),
        ],
    ),
    "sunflower": Known(
        "IllegalArgumentException",
        "PlantAdapter",
        [click(label="Navigate up"), click(label="Plant list"), {"event": "double-click", "label": "Picture of plant"}],
        events=("double-click",),
    ),
}


def with_idle_steps(script: list[Json]) -> list[Json]:
    rng, mixed = random.Random(1), list(script)
    for _ in range(IDLE_STEPS):
        mixed.insert(rng.randrange(len(mixed)), {"act": rng.choice(IDLE_ACTIONS)})
    return mixed


@dataclass(frozen=True)
class Trial:
    runner: Runner
    name: str
    apk: Path
    known: Known

    def explore(self, title: str, *arguments: str) -> Run:
        events = f"actions.events={json.dumps(self.known.events)}"
        run = self.runner.explore(f"known/{self.name}/{title}", self.apk, "--set", events, *arguments)
        if run.failure:
            raise RuntimeError(f"{title}: {run.failure}")
        return run

    def follow(self, title: str, steps: list[Json], *, confirm: bool) -> Run:
        folder = self.runner.out / "known" / self.name
        folder.mkdir(parents=True, exist_ok=True)
        script, profile = folder / f"{title}-steps.json", folder / f"{title}.toml"
        script.write_text(json.dumps(steps))
        command = json.dumps([sys.executable, str(Path(__file__).with_name("script.py")), str(script)])
        profile.write_text(f'extends = "random"\n[[phase]]\nselector = "external"\ncommand = {command}\n')
        confirming = f"confirm.enabled={json.dumps(confirm)}"
        return self.explore(title, "--profile", str(profile), "--steps", "1000", "--set", confirming)

    def shows(self, title: str, actions: list[Json]) -> bool:
        return bool(self.known.found_in(self.follow(title, [{"act": action} for action in actions], confirm=False)))

    def row(self, steps: int) -> list[object]:
        how, run = "exploring", self.explore("explore", "--steps", str(steps))
        if not self.known.found_in(run):
            how, run = "script", self.follow("script", with_idle_steps(self.known.script), confirm=True)
        finding = self.known.found_in(run)
        if finding is None:
            raise RuntimeError("not reached")
        paths = [verdict["path"] for verdict in run.entries("verdict") if verdict["id"] == finding["id"]]
        if not paths:
            raise RuntimeError(f"reached, but {finding['verdict']}")
        actions = [move["action"] for move in paths[-1]]
        whole = self.shows("whole", actions)
        lost = [not self.shows(f"without-{n + 1}", actions[:n] + actions[n + 1 :]) for n in range(len(actions))]
        checks = ["yes" if whole else "NO", f"{sum(lost)} of {len(lost)}"]
        return [self.name, how, finding["first_step"], finding["verdict"], len(actions), *checks]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000, help="how long to explore before using the script")
    add_options(parser)
    options = parser.parse_args()
    options.only = options.only or list(KNOWN)
    if unknown := set(options.only) - set(KNOWN):
        parser.error(f"no crash of {min(unknown)} is known; there are {', '.join(KNOWN)}")
    runner, rows = runner_from(options), []
    for name, apk in chosen_apps(options).items():
        try:
            rows.append(Trial(runner, name, apk, KNOWN[name]).row(options.steps))
        except RuntimeError as error:
            rows.append([name, f"FAILED: {error}"])
    header = ["App", "Reached by", "At step", "Verdict", "Steps left", "Whole path crashes", "Drops that lose it"]
    print(section("Known crashes", table(header, rows)))


if __name__ == "__main__":
    main()
