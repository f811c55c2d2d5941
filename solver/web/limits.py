"""What one server lets its clients use. The command's help reads this without FastAPI."""

from dataclasses import dataclass

MAX_BODY_BYTES = 64 * 1024
MAX_RECORDS_BYTES = 5 * 1024 * 1024  # room for the page's largest file, as JSON escapes it
MAX_RECORDS_GAMES = 50_000
DEFAULT_SECONDS = 1.0
QUEUE_PER_SEARCH = 4


@dataclass(frozen=True)
class Limits:
    seconds: float = 10.0  # the longest search that a request may ask for
    memory: int = 64  # MiB for the table of each search
    searches: int = 2  # searches that run at once
