"""Checks the benchmark's judgements on made-up runs."""

import json
import tempfile
import unittest
from pathlib import Path

from harness import Json, Run, Runner

from . import pages, reach, repeat, speed

PACKAGE = "com.google.samples.apps.sunflower"


def step(seconds: float, event: str = "click", **effects: object) -> Json:
    return {"step": {"action": {"event": event}, "effects": effects, "seconds": seconds}}


class Judgements(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def made_up(self, name: str, journal: list[Json], fragments: tuple[str, ...] = (), code: int = 0) -> Run:
        folder = self.out / name
        folder.mkdir(parents=True)
        summary = {"package": PACKAGE, "version": "0.1.6", "outcome": "completed", "seconds": {"explore": 2}}
        seen = [{"id": f"fragment:{PACKAGE}.{name}", "activity": f"{PACKAGE}.GardenActivity"} for name in fragments]
        (folder / "summary.json").write_text(json.dumps(summary))
        (folder / "graph.json").write_text(json.dumps({"pages": seen}))
        (folder / "journal.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in journal))
        (self.out / f"{name}.log").write_text("timing: app=1.500 device=0.200\n")
        run = Run(folder, ["explore", "--time", "2s"], "", code, 3, [])
        run.save()
        return run

    def test_reach_needs_two_thirds_and_a_run_that_ended_well(self) -> None:
        two = ("GardenFragment", "PlantListFragment")
        self.made_up("reach/good", [], two)
        self.made_up("reach/stuck", [], two[:1])
        self.made_up("reach/lost", [], two, code=3)
        self.assertIsNone(reach.result(self.out, "good").problem)
        self.assertEqual(list(map(pages.short_name, reach.result(self.out, "good").missed)), ["PlantDetailFragment"])
        self.assertEqual(reach.result(self.out, "stuck").problem, "under two thirds")
        self.assertIn("1 of 4 apps", reach.report(self.out, dict.fromkeys(["good", "stuck", "lost", "absent"], Path())))

    def test_an_activity_counts_once_resumed_unless_that_step_crashed(self) -> None:
        run = self.made_up("run", [step(1, activities=["a.Passed"]), step(2, activities=["a.Broken"], crash={})])
        self.assertEqual(pages.seen(run), {"activity:a.Passed"})

    def test_medians_leave_out_stuck_apps_but_not_failed_runs(self) -> None:
        steps = [step(0.5), step(0.6, "restart"), step(1), step(2)]
        for app, fragments, code in [("good", 2, 0), ("stuck", 1, 0), ("failed", 2, 3)]:
            self.made_up(f"reach/{app}", steps[:2], ("GardenFragment", "PlantListFragment")[:fragments])
            self.made_up(f"speed/{app}", steps, code=code)
        report = speed.report(self.out, dict.fromkeys(["good", "stuck", "failed"], Path()))
        self.assertIn("|2 View apps|1|50%|100|75%|", report)

    def test_journals_may_differ_only_in_times(self) -> None:
        one = self.made_up("one", [step(1), step(2, toasts=["a"])])
        slower = self.made_up("slower", [step(3), step(4, toasts=["a"])])
        other = self.made_up("other", [step(1), step(2, toasts=["b"])])
        self.assertIsNone(repeat.first_difference(one, slower))
        self.assertEqual(repeat.first_difference(one, other), 'step 2, step.effects.toasts: "a" or "b"')
        self.assertIn("step 2", repeat.first_difference(one, self.made_up("short", [step(1)])) or "")

    def test_a_failed_run_is_kept_and_another_budget_is_refused(self) -> None:
        binary = self.out / "seedwalk"
        binary.write_text('#!/bin/sh\necho run >>"$0.calls"\necho "error: no device"\nexit 3\n')
        binary.chmod(0o755)
        runner = Runner(binary, self.out)
        for _ in range(2):
            self.assertEqual(runner.explore("a.b", Path("a.apk")).failure, "exit 3: error: no device")
        self.assertEqual((self.out / "seedwalk.calls").read_text(), "run\n")
        with self.assertRaises(SystemExit):
            runner.explore("a.b", Path("a.apk"), "--steps", "5")
