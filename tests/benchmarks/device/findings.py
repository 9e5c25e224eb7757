"""Every distinct finding of a run, laid out to be read against the app's bytecode."""

import textwrap

from harness import Json, Run, table

LONGEST_PATH = 30


def overview(runs: dict[str, Run]) -> str:
    rows = [
        [app, finding["id"], finding["verdict"], finding["exception"] or finding["message"], finding["frame"]]
        + [finding["host_limit"] or ("offline" if finding["offline"] else "")]
        for app, run in runs.items()
        for finding in run.summary.get("findings", [])
    ]
    if not rows:
        return "No findings."
    header = ["App", "Finding", "Verdict", "What", "Frame", "Cause outside the app"]
    return "Findings, whose traces are in `reach/APP.findings.md`:\n\n" + table(header, rows)


def for_review(app: str, run: Run) -> str:
    """Reads the journal, so that the findings of a run that failed are there too."""
    verdicts = {verdict["id"]: verdict for verdict in run.entries("verdict")}
    found = [_describe(finding, verdicts.get(finding["id"])) for finding in run.entries("finding")]
    failure = [f"The run failed: {run.failure}"] if run.failure else []
    return "\n\n".join([f"# Findings in {app}", *failure, *(found or ["None."])]) + "\n"


def _describe(finding: Json, verdict: Json | None) -> str:
    alert = finding["alert"]
    lines = [alert["message"], f"first raised by step {finding['step']}"]
    if alert["host_limit"]:
        lines.append(f"host limit: {alert['host_limit']}")
    if alert["offline"]:
        lines.append("offline")
    if verdict:
        path = verdict["path"]
        lines.append(f"shown by {verdict['reproduced']} of {verdict['replays']} replays, in {len(path)} steps:")
        lines += ["  …"] * (len(path) > LONGEST_PATH) + [f"  {_move(move)}" for move in path[-LONGEST_PATH:]]
    name = verdict["verdict"] if verdict else "host-limit" if alert["host_limit"] else "unconfirmed"
    body = textwrap.indent("\n".join([*lines, "", alert["details"]]), "    ")
    return f"## {finding['id']}: {finding['detector']}, {name}\n\n{body}"


def _move(move: Json) -> str:
    widget = move["action"].get("widget", {})
    names = [widget[key] for key in ("id", "text", "description") if widget.get(key)]
    return f"{move['action']['event']} {' '.join(names) or widget.get('class', '')} on {move['page']}"
