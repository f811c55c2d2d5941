"""A text file as a stream of numbered lines, or of delimited records."""

from __future__ import annotations

import csv
import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from solver import InputError
from solver._notation import is_blank_board
from solver.cli.batch.rows import Hints

MAX_LINE = 2**20
_BLOCK = 2**16
_KEPT_SPACE = "\uffff"  # which Unicode promises is no character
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

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                yield file
        except UnicodeError:
            raise InputError(
                f"the input is not all {self.encoding}; name its encoding with --encoding"
            ) from None

    def lines(self) -> Iterator[Line]:
        """Every line with its number, and with its end as it was written."""
        with self.open() as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 2), ""), 1):
                if len(line) > MAX_LINE and len(line.rstrip("\r\n")) > MAX_LINE:
                    raise InputError(f"line {number} is longer than {MAX_LINE} characters")
                yield number, line.removeprefix("\ufeff")

    def filled_lines(self, hints: Hints) -> Iterator[Line]:
        """The lines that are neither gaps nor comments, without their ends."""
        for number, line in self.lines():
            line = line.rstrip("\r\n")
            if line.strip():
                if line[0] != "#" or not is_comment(line, hints):
                    yield number, line
            elif is_blank_board(line, hints.game):
                yield number, line


def is_comment(text: str, hints: Hints) -> bool:
    """Whether it starts with a # that is not a cell."""
    if not text.startswith("#") or "#" in (hints.marks or ""):
        return False
    return not (re.fullmatch("[#XOxo,/ ]{9,}", text) and re.search("[XOxo]", text))


def records(
    lines: Callable[[], Iterator[Line]], delimiter: str, padded: bool, quote: str = '"'
) -> Iterator[Record]:
    """Split lines into fields. A quote that is never closed costs no other line its place.

    In a `padded` table, spaces may come before a field's quote. Other fields keep theirs.
    """
    csv.field_size_limit(MAX_LINE)
    rest = lines()
    taken: list[Line] = []
    again: deque[Line] = deque()
    unquoted = re.compile(f"(?:^|(?<={re.escape(delimiter)})) (?! *{quote})")

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, None):
            taken.append(line)
            if delimiter == " ":
                yield line[1].replace("\t", " ").strip() + "\n"
            else:
                yield unquoted.sub(_KEPT_SPACE, line[1]) if padded else line[1]

    skipping = padded or delimiter == " "
    while True:
        try:
            for fields in csv.reader(
                feed(), delimiter=delimiter, quotechar=quote, skipinitialspace=skipping, strict=True
            ):
                yield (
                    taken[0][0],
                    [f.replace(_KEPT_SPACE, " ") for f in fields] if padded else fields,
                )
                taken.clear()
            return
        except csv.Error as error:
            number, line = taken[0]
            if "limit" in str(error) and any(
                quote in text for at, text in lines() if at >= taken[-1][0]
            ):
                raise InputError(
                    f"line {number} starts a quoted field of more than {MAX_LINE} characters"
                ) from None
            yield number, line.rstrip("\r\n").split(delimiter)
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
