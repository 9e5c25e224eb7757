"""A policy for the `external` selector that follows a JSON list of steps, and is then done.

A step is a reply as it stands, such as {"act": ...}, or names an action by its `event` and its widget's `id` or `label`.
"""

import json
import sys
from pathlib import Path
from typing import Any


def reply(step: dict[str, Any], request: dict[str, Any]) -> object:
    if "event" not in step:
        return step
    for index, action in enumerate(request["actions"]):
        short_id = "" if action["node"] is None else request["nodes"][action["node"]]["id"].rpartition("/")[2]
        if step.items() <= {**action, "id": short_id}.items():
            return {"choose": index}
    sys.exit(f"error: {request['page']['name']} does not offer {step}")


def main() -> None:
    steps = iter(json.loads(Path(sys.argv[1]).read_bytes()))
    for line in sys.stdin:
        step = next(steps, None)
        print(json.dumps("done" if step is None else reply(step, json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
