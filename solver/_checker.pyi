"""The compiled proof checker, built from checker/. It shares no code with the kernel."""

from typing import IO

MAGIC: bytes
FIRST_GAMES: int
MAX_BODY: int
MAX_STREAM: int
MAX_LEMMAS: int
MAX_BRANCHES: int
MAX_DEPTH: int
MAX_XZ_MEMORY: int

class Rejected(ValueError): ...

def check(file: IO[bytes]) -> tuple[str, str, int, int]:
    """The position, its value for the side to move, and how many nodes and lemmas were checked."""
