"""A text file as a stream of numbered lines, or of delimited records."""

from __future__ import annotations

import csv
import math
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from solver import InputError

MAX_LINE = 2**20
_BLOCK = 2**16
# What editors and spreadsheets save in: Unicode, and the code pages of Windows.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp949", "cp950", "gb18030"),
    *(f"cp{number}" for number in range(1250, 1259)),
]

Line = tuple[int, str]
Record = tuple[int, list[str]]


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.encoding = encoding or _detect_encoding(path)
        try:
            with path.open(encoding=self.encoding, errors="replace") as file:
                self.byte_order_mark = file.read(1) == "\ufeff"
        except LookupError:
            raise InputError(f"there is no text encoding called {encoding}") from None
        self.byte_order_mark |= self.encoding in ("utf_16", "utf_32")

    def lines(self) -> Iterator[Line]:
        """Every line with its number, and with its end if it has one."""
        try:
            with self.path.open(encoding=self.encoding) as file:
                for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                    if len(line) > MAX_LINE:
                        raise InputError(f"line {number} is longer than {MAX_LINE} characters")
                    yield number, line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"the input is not all {self.encoding}; name its encoding with --encoding"
            ) from None

    def filled_lines(self, blank_board: bool = False) -> Iterator[Line]:
        """The lines that are neither blank nor `#` comments, without their ends.

        With `blank_board`, nine spaces are not blank: they are the empty classic board.
        """
        for number, line in self.lines():
            line = line.rstrip("\n")
            if (line.strip() and not line.startswith("#")) or (blank_board and line == " " * 9):
                yield number, line


def records(lines: Iterable[Line], delimiter: str, padded: bool) -> Iterator[Record]:
    """Split lines into fields. A quote that is never closed costs no other line its place."""
    rest = iter(lines)
    taken: list[Line] = []
    again: deque[Line] = deque()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for fields in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=padded, strict=True
            ):
                yield taken[0][0], fields
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            yield number, line.rstrip("\n").split(delimiter)
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _detect_encoding(path: Path) -> str:
    # The library takes its text whole, so it gets a sample: the first that ASCII cannot explain.
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            if not block.isascii() or b"\0" in block:
                while not block[-4:].isascii() and (more := file.read(4)):
                    block += more  # so as not to cut a character in two
                break
    # By default, text as full of dots and slashes as ours is judged to be noise.
    matches = from_bytes(block, threshold=math.inf, cp_isolation=_ENCODINGS)
    # A stray name or emoji scores better in some code page, but valid UTF-8 is no accident.
    if b"\0" not in block and any("utf_8" in match.could_be_from_charset for match in matches):
        return "utf_8"
    best = matches.best()
    if best is None:
        raise InputError("the input is not text; if it is, name its encoding with --encoding")
    return best.encoding
