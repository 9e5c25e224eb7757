"""Times how soon each profile finds the known crashes of three apps of the Themis benchmark, without hints."""

from argparse import ArgumentParser

from findings.known import KNOWN
from harness import Run, add_options, chosen_apps, number, runner_from, section, table

from .study import Study


def seconds_to_crash(study: Study, app: str, profile: str, seed: int) -> float | None:
    """When the run first met the app's known crash, with the set-up time; `None` unless it was confirmed."""
    run = Run(study.folder / "runs" / app / profile / str(seed), [], "", 0, 0, [])
    finding = KNOWN[app].found_in(run) if run.summary else None
    sightings = study.results["apps"][app][profile]["findings"].get(finding["id"], []) if finding else []
    return next((run.summary["seconds"]["setup"] + found["seconds"] for by, found in sightings if by == seed), None)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--profiles", default="random,frontier", metavar="A,B")
    parser.add_argument("--time", default="5m", help="each run's budget")
    parser.add_argument("--seeds", default="1", help="how many runs each profile makes on each app")
    add_options(parser)
    options = parser.parse_args()
    options.only = options.only or list(KNOWN)
    if unknown := set(options.only) - set(KNOWN):
        parser.error(f"no crash of {min(unknown)} is known; there are {', '.join(KNOWN)}")
    arguments = ["--profiles", options.profiles, "--time", options.time, "--seeds", options.seeds]
    study = Study.make(runner_from(options), "crashes", chosen_apps(options).values(), *arguments)

    rows = []
    for app, cells in study.results["apps"].items():
        for profile, cell in cells.items():
            times = [seconds_to_crash(study, app, profile, seed) for seed in cell["seeds"]]
            found = f"{sum(time is not None for time in times)} of {len(times)}"
            rows.append([app, profile, found, ", ".join(number(time, 1) for time in times), len(cell["findings"])])
    header = ["App", "Profile", "Runs that confirm it", "Seconds to it by seed, with set-up", "All confirmed findings"]
    print(section("Known crashes", table(header, rows), study.caveats()))


if __name__ == "__main__":
    main()
