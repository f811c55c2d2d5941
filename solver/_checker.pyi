"""The compiled proof checker, built from checker/. It shares no code with the kernel."""

from typing import IO

MAGIC: bytes
IN_FOLDER: int
WIDE_VERSION: int
MAX_BODY: int
MAX_STREAM: int
MAX_LEMMAS: int
MAX_GIVEN: int
MAX_BRANCHES: int
MAX_DEPTH: int
MAX_XZ_MEMORY: int

class Rejected(ValueError): ...

def check(
    file: IO[bytes], statement: bytes | None = None
) -> tuple[str, str, int, int, list[bytes]]:
    """The position, its value for the side to move, how many nodes and lemmas were checked, and
    the statements that other parts must prove."""
