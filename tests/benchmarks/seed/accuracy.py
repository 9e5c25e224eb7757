"""The seed's precision and recall, against the union of runs of each app.

    PYTHONPATH=tests/benchmarks python3 -m seed.accuracy --apps DIR --out OUT --runs RUNS...

Every run under the `--runs` folders counts for the app whose APK it holds. An app that has none is explored first.
"""

import filecmp
import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from harness import Json, Run, add_options, chosen_apps, percent, runner_from, section, table

EVENTS = {"click", "long-click", "type", "submit", "menu", "scroll-up", "scroll-down", "scroll-left", "scroll-right"}
"""What is done to a widget, and the Menu key. Back, restarts, system events and blind gestures are no transitions."""

UP = "navigate up"
"""The platform's action bar puts the page's title before this text, and a toolbar may leave its button without any."""
UNLABELLED_UP = "(unlabelled image button)"


@dataclass(frozen=True, order=True)
class Edge:
    source: str
    event: str
    id: str
    text: str
    row: bool
    """In a seed, it stands for the rows of the list that `id` names. In a run, the widget was in a row."""
    target: str

    @classmethod
    def of(cls, transition: Json, row: bool) -> "Edge":
        widget = transition.get("widget") or {}
        name, text = widget.get("id", "").rpartition("/")[2], widget.get("text", "").casefold().strip()
        if text.endswith((UP, "navigate home")):
            text = UP
        if not name and not text and widget.get("class") == "android.widget.ImageButton":
            text = UNLABELLED_UP
        return cls(transition["from"], transition["event"], name, text, row, transition["to"])

    def names(self, seen: "Edge") -> bool:
        """Whether this predicted edge's own widget is the one seen. A menu's rows do not carry their items' ids."""
        if self.event == "menu":
            return True
        by_text = not self.id or not seen.id or self.source.startswith("menu:")
        if self.text == UP and not self.id:
            return not seen.id and seen.text in (UP, UNLABELLED_UP)
        return not self.row and (self.id == seen.id != "" or (by_text and self.text == seen.text != ""))


@dataclass
class Score:
    right: set[Edge]
    wrong: set[Edge]
    found: set[Edge]
    missed: set[Edge]


def predicted(seed: Json) -> tuple[set[Edge], set[Edge]]:
    """The seed's edges, and its events as edges that lead nowhere."""
    events = [{"from": page["id"], "to": "", **event} for page in seed["pages"] for event in page.get("events", [])]
    edges, others = ({Edge.of(t, t["widget"].get("rows", False)) for t in ts} for ts in (seed["transitions"], events))
    return edges, others


def in_english(seen: set[Edge], seed: Json) -> set[Edge]:
    """A widget is one whatever the app's language. Those that the seed cannot name stay as many, and all are missed."""
    spellings = defaultdict(set)
    for widget in (event["widget"] for page in seed["pages"] for event in page.get("events", [])):
        texts = [text.casefold().strip() for text in [widget.get("text", ""), *widget.get("translations", [])]]
        spellings[texts[0]].update(texts)
    on_page = defaultdict(set)
    for edge in set.union(*predicted(seed)):
        on_page[edge.source].update({edge.text, UP} - {""})

    def fits(label: str, text: str, spelling: str) -> bool:
        """As `SeedEvent::nodes` has it."""
        start, placeholder, _ = spelling.partition("%")
        if placeholder and len(start.encode()) > 3:
            return label.startswith(start)
        return label == spelling or (text == UP and label.endswith(spelling))

    def translate(edge: Edge) -> Edge:
        texts = [] if edge.text in on_page[edge.source] else sorted(on_page[edge.source])
        meant = (text for text in texts if any(fits(edge.text, text, spelling) for spelling in spellings[text]))
        return replace(edge, text=next(meant, edge.text))

    return set(map(translate, seen))


def observed(folders: Iterable[Path]) -> set[Edge]:
    """What the runs saw, self-loops and exits included."""
    edges = set()
    for folder in folders:
        run = Run(folder, [], "", 0, 0, [])
        widgets = (step["action"].get("widget") for step in run.entries("step"))
        rows = {(widget["id"], widget["class"], widget["text"]) for widget in widgets if widget and widget["row"]}
        for transition in run.graph.get("transitions", []):
            widget = transition.get("widget") or {}
            row = (widget.get("id", ""), widget.get("class", ""), widget.get("text", "")) in rows
            edges.add(Edge.of(transition, row))
    return {edge for edge in edges if edge.event in EVENTS}


def counted_once(edge: Edge) -> Edge:
    """A list's rows are one widget, and so is a widget with an id whatever it says. A menu's rows are its items."""
    if edge.text == UP:
        return Edge(edge.source, edge.event, "", UP, False, edge.target)
    is_item = edge.source.startswith("menu:") or not (edge.row or edge.id)
    return Edge(edge.source, edge.event, edge.id, edge.text if is_item else "", edge.row, edge.target)


def score(edges: set[Edge], events: set[Edge], seen: set[Edge]) -> Score:
    by_page = defaultdict(list)
    for edge in edges | events:
        by_page[edge.source, edge.event].append(edge)
    exercised, right, found = set(), set(), set()
    for actual in seen:
        candidates = by_page[actual.source, actual.event]
        named = [edge for edge in candidates if edge.names(actual)]
        for edge in edges.intersection(named or [edge for edge in candidates if edge.row and actual.row]):
            exercised.add(edge)
            if edge.target == actual.target:
                right.add(edge)
                found.add(counted_once(actual))
    transitions = {counted_once(edge) for edge in seen if edge.source != edge.target}
    return Score(right, exercised - right, found, transitions - found)


def row(name: str, scores: list[Score]) -> list[object]:
    right, wrong, found, missed = (sum(len(getattr(s, part)) for s in scores) for part in Score.__annotations__)
    precision = percent(right / (right + wrong) if right + wrong else None, 1)
    return [
        name,
        right + wrong,
        precision,
        found + missed,
        percent(found / (found + missed) if found + missed else None, 1),
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    add_options(parser)
    parser.add_argument("--runs", type=Path, nargs="*", default=[], metavar="DIR", help="folders that hold runs")
    parser.add_argument("--shrunk", nargs="*", default=[], metavar="NAME", help="the apps that R8 has obfuscated")
    parser.add_argument("--seconds", type=int, default=120, help="how long to explore an app that has no run")
    parser.add_argument("--list", action="store_true", help="also list the wrong and the missed edges")
    options = parser.parse_args()
    runner = runner_from(options)
    runs = [graph.parent for folder in options.runs for graph in sorted(folder.rglob("graph.json"))]
    scores = {}
    for name, apk in chosen_apps(options).items():
        analysis = runner.run(f"seed/{name}", ["analyze", str(apk)])
        folders = [run for run in runs if (run / "app.apk").exists() and filecmp.cmp(run / "app.apk", apk, False)]
        if not folders:
            limit = f"{options.seconds}s"
            folders = [runner.explore(f"truth/{name}", apk, "--time", limit, budget=options.seconds).folder]
        seed = analysis.read("seed.json") or {"pages": [], "transitions": []}
        scores[name] = score(*predicted(seed), in_english(observed(folders), seed))
    rows = [row(name, [result]) for name, result in scores.items()]
    rows.append(row("Unobfuscated", [result for name, result in scores.items() if name not in options.shrunk]))
    rows.append(row("R8", [result for name, result in scores.items() if name in options.shrunk]))
    rows.append(row("All", list(scores.values())))
    print(section("Accuracy", table(["App", "Edges exercised", "Precision", "Transitions seen", "Recall"], rows)))
    for name, result in scores.items() if options.list else []:
        for label, edges in [("wrong", result.wrong), ("missed", result.missed)]:
            for edge in sorted(edges):
                print(name, label, json.dumps(list(vars(edge).values())))


if __name__ == "__main__":
    main()
