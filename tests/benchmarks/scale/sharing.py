"""What several devices gain on real apps: `jobs` against one worker, and `shards` against as many seeds."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from statistics import geometric_mean

from harness import Run, Runner, add_options, chosen_apps, median, number, runner_from, section, table

QUICK = ["--set", "confirm.enabled=false"]
SHARDS = 4


def covered(run: Run) -> int:
    if run.failure:
        raise SystemExit(f"error: {run.folder}: {run.failure}")
    return int(run.summary["methods"]["covered"])


def seconds_to(run: Run, methods: int) -> float | None:
    """When the run had covered that many methods, in seconds of exploring."""
    seen = 0
    for step in run.entries("step"):
        seen += len(step["effects"].get("methods", []))
        if seen >= methods:
            return float(step["seconds"])
    return None


def jobs(runner: Runner, apps: dict[str, Path], options: Namespace) -> str:
    """The time counts until one worker got its last method, not until its budget ended."""
    rows, gains = [], []
    for app, apk in apps.items():
        for seed in range(1, options.seeds + 1):
            flags = ["--profile", options.profile, "--seed", str(seed), "--time", f"{options.seconds}s", *QUICK]
            one, two = (
                runner.explore(f"jobs/{app}-{seed}-{count}", apk, *flags, "--jobs", count, budget=options.seconds)
                for count in "12"
            )
            alone, together = (seconds_to(run, covered(one)) for run in (one, two))
            gains.append(alone / together if alone and together else 0)
            steps = [run.summary["steps"] for run in (one, two)]
            times = [number(alone, 1), number(together, 1), number(gains[-1], 2)]
            rows.append([app, seed, *steps, covered(one), covered(two), *times])
    header = ["App", "Seed", "Steps, 1", "Steps, 2", "Methods, 1", "Methods, 2", "Seconds, 1", "Seconds, 2", "Gain"]
    verdict = f"Median gain: {number(median(gains), 2)}. A run that never got there counts as 0."
    return section(f"`--jobs 2` with `{options.profile}`", table(header, rows), verdict)


def shards(runner: Runner, apps: dict[str, Path], options: Namespace) -> str:
    rows, ratios = [], []
    flags = ["--profile", options.profile, "--steps", str(options.steps), *QUICK]
    for app, apk in apps.items():
        merged = []
        for flag, pattern in [("shard", f"{{}}/{SHARDS}"), ("seed", "{}")]:
            name = f"shards/{app}-{flag}"
            parts = [
                runner.explore(f"{name}-{part}", apk, *flags, f"--{flag}", pattern.format(part))
                for part in range(1, SHARDS + 1)
            ]
            merged.append(runner.run(name, ["merge", *(str(part.folder) for part in parts)]))
        by_shard, by_seed = map(covered, merged)
        ratios.append(by_shard / by_seed)
        rows.append([app, by_shard, by_seed, number(ratios[-1], 2), *(run.summary["pages"] for run in merged)])
    header = ["App", "Methods, shards", "Methods, seeds", "Ratio", "Pages, shards", "Pages, seeds"]
    title = f"{SHARDS} shards of {options.steps} steps with `{options.profile}`"
    return section(title, table(header, rows), f"Geometric mean: {geometric_mean(ratios):.2f}.")


def main() -> None:
    parser = ArgumentParser(prog="python3 -m scale.sharing", description=__doc__)
    parser.add_argument("part", choices=["jobs", "shards"])
    add_options(parser)
    parser.add_argument("--profile", default="frontier")
    parser.add_argument("--seconds", type=int, default=30, help="of each run, for jobs (default: %(default)s)")
    parser.add_argument("--seeds", type=int, default=1, help="for jobs (default: %(default)s)")
    parser.add_argument("--steps", type=int, default=500, help="of each run, for shards (default: %(default)s)")
    options = parser.parse_args()
    print((jobs if options.part == "jobs" else shards)(runner_from(options), chosen_apps(options), options))


if __name__ == "__main__":
    main()
