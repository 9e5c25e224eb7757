"""The lists in pages.toml, and which of their pages a run reached."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import Json, Run

ID_FORMS = {
    "activities": "activity:{}",
    "fragments": "fragment:{}",
    "destinations": "destination:{}",
    "menus": "menu:{}:options",
}

Page = tuple[str, ...]
"""The ids under which one page may be seen."""


@dataclass(frozen=True)
class Listed:
    ui: str
    """`views` or `compose`."""
    pages: list[Page]

    def missed(self, seen: set[str]) -> list[Page]:
        return [page for page in self.pages if seen.isdisjoint(page)]


def listed(package: str, version: str) -> Listed | None:
    """The list for a package and a version name, as `summary.json` gives them."""
    for entry in _lists().get(package, {}).values():
        if entry["version"] == version:
            pages = [_page(package, form, names) for key, form in ID_FORMS.items() for names in entry.get(key, [])]
            return Listed(entry["ui"], pages)
    return None


def seen(run: Run) -> set[str]:
    """The ids of the run's pages, and of every activity that was resumed, also behind a fragment."""
    pages = run.graph.get("pages", [])
    # An activity that crashes on its way up was never seen, so a step with a crash proves nothing.
    effects = (step["effects"] for step in run.entries("step") if "crash" not in step["effects"])
    activities = {activity for effect in effects for activity in effect.get("activities", [])}
    activities |= {page["activity"] for page in pages}
    return {page["id"] for page in pages} | {f"activity:{activity}" for activity in activities}


def short_name(page: Page) -> str:
    kind, subject, *_ = page[0].split(":")
    name = subject if kind == "destination" else subject.rpartition(".")[2]
    return f"{name} menu" if kind == "menu" else name


def _page(package: str, form: str, names: str) -> Page:
    return tuple(form.format(package + name if name.startswith(".") else name) for name in names.split("|"))


@cache
def _lists() -> Json:
    return tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
