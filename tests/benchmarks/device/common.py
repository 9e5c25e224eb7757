"""What the parts of this benchmark share."""

from collections.abc import Iterable

from harness import Run

NO_CONFIRMING = ["--set", "confirm.enabled=false"]


def trouble(run: Run | None) -> str | None:
    """Why there is no result."""
    return "not run" if run is None else run.failure


def conditions(runs: Iterable[Run | None], budget: str) -> str:
    """Names every budget, setting and binary behind a table, so that a mixed or shortened one shows."""
    done = [run for run in runs if run]
    if not done:
        return ""
    budgets = sorted({run.option(budget) for run in done})
    binaries = sorted({run.binary for run in done})
    pairs = {pair for run in done for pair in zip(run.arguments, run.arguments[1:], strict=False)}
    settings = "".join(f" `--set {value}`" for flag, value in sorted(pairs) if flag == "--set")
    return f"Run with `{budget} {' or '.join(budgets)}`{settings}, by binary {' and '.join(binaries)}."
