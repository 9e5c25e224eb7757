"""A policy for the `external` selector: take the action that has run least often in this state."""

import json
import random
import sys

rng = None
for line in sys.stdin:
    request = json.loads(line)
    rng = rng or random.Random(request["seed"])
    actions = request["actions"]
    fewest = min(action["runs"] for action in actions)
    index = rng.choice([index for index, action in enumerate(actions) if action["runs"] == fewest])
    print(json.dumps({"choose": index}), flush=True)
