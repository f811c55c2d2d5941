"""What `--json` prints: one object on each line, as soon as it is known."""

import json


def show(answer: object) -> None:
    print(json.dumps(answer), flush=True)
