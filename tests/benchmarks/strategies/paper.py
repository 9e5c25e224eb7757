"""Repeats RLDroid's experiments on nine of its apps: the graphs of the method and its ablations, and guided Monkey."""

from argparse import ArgumentParser
from statistics import mean
from typing import NamedTuple

from harness import add_options, chosen_apps, number, percent, runner_from, section, table

from .study import Study


class Published(NamedTuple):
    """Guo et al.'s figures, of an hour on an Android 7.1 emulator. They do not state the unit of their coverage."""

    pages: int
    edges: int
    guided_coverage: float
    monkey_coverage: float


PUBLISHED = {
    "aphoto": Published(37, 79, 0.61, 0.37),
    "arxiv": Published(13, 20, 0.53, 0.40),
    "beecount": Published(14, 22, 0.71, 0.53),
    "bookcat": Published(43, 218, 0.46, 0.35),
    "dalvik": Published(13, 18, 0.70, 0.52),
    "fbook": Published(13, 27, 0.38, 0.29),
    "geohash": Published(19, 36, 0.36, 0.11),
    "ringdroid": Published(9, 14, 0.63, 0.20),
    "worldclock": Published(13, 23, 0.98, 0.92),
}
TOTALS = {"rldroid": (871, 2726), "rldroid-rl-only": (361, 910), "rldroid-seed-only": (434, 1095)}
"""Pages and edges over all of the paper's 29 apps."""
CRASHES = {"guided-monkey": 67, "monkey": 15}
GRAPH = ["pages", "transitions_with_back", "transitions"]


def graphs(study: Study) -> str:
    apps, profiles = list(study.results["apps"]), list(study.results["profiles"])

    def size(app: str, profile: str) -> list[float]:
        return [mean(study.values(app, profile, column)) for column in GRAPH]

    def total(profile: str) -> list[float]:
        return [sum(parts) for parts in zip(*(size(app, profile) for app in apps), strict=True)]

    def shown(figures: list[float]) -> str:
        return "{} / {} ({})".format(*map(number, figures))

    def published(names: list[str]) -> str:
        return f"{sum(PUBLISHED[app].pages for app in names)} / {sum(PUBLISHED[app].edges for app in names)}"

    def passes(profile: str) -> str:
        wins = sum(
            all(ours > theirs for ours, theirs in zip(size(app, profile), PUBLISHED[app][:2], strict=False))
            for app in apps
        )
        return f"{wins} of {len(apps)}"

    def share(part: tuple[float, ...], whole: tuple[float, ...]) -> str:
        return " / ".join(percent(part[n] / whole[n] if whole[n] else None) for n in range(2))

    rows = [[app, published([app]), *(shown(size(app, profile)) for profile in profiles)] for app in apps]
    rows.append(["All", published(apps), *(shown(total(profile)) for profile in profiles)])
    rows.append(["Apps above both published figures", "", *map(passes, profiles)])
    ablations = [
        [name, share(tuple(total(name)), tuple(total("rldroid"))), share(TOTALS[name], TOTALS["rldroid"])]
        for name in list(TOTALS)[1:]
    ]
    return section(
        "Pages and edges",
        "Means of pages / edges with Back (and without). Self-loops are left out, and a list's rows count once.",
        table(["App", "Published", *profiles], rows),
        table(["Share of the full method's pages / edges", "Here", "Published, on 29 apps"], ablations),
        study.caveats(),
    )


def monkeys(study: Study) -> str:
    def coverage(app: str, profile: str) -> str:
        total = max(study.values(app, profile, "methods_total"))
        return percent(mean(study.values(app, profile, "methods")) / total if total else None)

    rows: list[list[object]] = []
    for app in study.results["apps"]:
        theirs = PUBLISHED[app]
        rows.append(
            [
                app,
                *(coverage(app, name) for name in CRASHES),
                percent(theirs.guided_coverage),
                percent(theirs.monkey_coverage),
            ]
        )
    found = [study.results["profiles"][name]["findings"].get("crash", 0) for name in CRASHES]
    rows.append(["Crashes (published: on 29 apps)", *found, *CRASHES.values()])
    header = ["Own methods covered", "Guided", "Monkey", "Guided, published", "Monkey, published"]
    note = "Here guided Monkey maps the app within its budget, and what that covers counts for it."
    return section("Guided Monkey against Monkey", note, table(header, rows), study.caveats())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--time", default="2m", help="each run's budget")
    parser.add_argument("--seeds", default="1", help="how many runs each profile makes on each app")
    parser.add_argument("--part", choices=["graphs", "monkeys"], help="only this experiment")
    parser.add_argument("--also", nargs="+", default=[], metavar="PROFILE", help="more profiles whose graphs to show")
    add_options(parser)
    options = parser.parse_args()
    options.only = options.only or list(PUBLISHED)
    if unknown := set(options.only) - set(PUBLISHED):
        parser.error(f"the paper has no figures for {min(unknown)}")
    runner, apps = runner_from(options), chosen_apps(options).values()
    budget = ["--time", options.time, "--seeds", options.seeds]
    if options.part != "monkeys":
        profiles = ["--profiles", ",".join([*TOTALS, *options.also]), "--set", "confirm.enabled=false"]
        print(graphs(Study.make(runner, "paper-graphs", apps, *profiles, *budget)), end="\n\n")
    if options.part != "graphs":
        print(monkeys(Study.make(runner, "paper-monkeys", apps, "--profiles", "monkey,guided-monkey", *budget)))


if __name__ == "__main__":
    main()
