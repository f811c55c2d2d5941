"""A text file as a stream of numbered lines, or as the records of CSV or ARFF."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chardet

from solver import InputError

MAX_LINE = 2**20
LONG_QUOTE = f"starts a quoted field of more than {MAX_LINE} characters"
_BLOCK = 2**16
_SEPARATORS = ",;\t| "
_ARFF_VALUE = re.compile(r"""'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|(%.*)|([^\s,{}]+)""")
_ARFF_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Line = tuple[int, str]


class Record(NamedTuple):
    line: int
    fields: list[str]
    error: str | None = None


class Table(NamedTuple):
    records: Callable[[], Iterator[Record]]
    names: list[str] | None = None  # if the format declares them; CSV has them among its records
    separator: str | None = None
    size: int | None = None  # the number of records, if they have been counted


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.encoding = (encoding or _encoding_of(path)).lower()
        try:
            with path.open(encoding=self.encoding, errors="replace") as file:
                self.head = file.read(_BLOCK) + file.readline(_BLOCK)
        except (LookupError, UnicodeError):
            raise InputError(f"the input cannot be read in the encoding {encoding}") from None
        takes_its_mark = self.encoding in ("utf-8-sig", "utf-16", "utf-32")
        self.byte_order_mark = takes_its_mark or self.head.startswith("\ufeff")

    def pieces(self, longest: int) -> Iterator[str]:
        """Every line with its end as it was written. A longer one comes in parts."""
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                while piece := file.readline(longest):
                    yield piece.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"the input is not all {self.encoding}; name its encoding with --encoding"
            ) from None

    def lines(self) -> Iterator[Line]:
        for number, line in enumerate(self.pieces(MAX_LINE + 2), 1):
            if len(line) > MAX_LINE and len(line.rstrip("\r\n")) > MAX_LINE:
                raise InputError(f"line {number} is longer than {MAX_LINE} characters")
            yield number, line


def _encoding_of(path: Path) -> str:
    """chardet gets the first fields that are not ASCII: it would take cells for a language."""
    with path.open("rb") as file:
        sample = block = file.read(_BLOCK)
        if b"\0" not in block:  # which UTF-16 has, and which must stay whole
            while block and block.isascii():
                block = file.read(_BLOCK)
            fields = re.split(rb'[,;"\t\r\n]', block + file.read(_BLOCK))
            whole_fields = fields[:-1] if file.read(1) else fields
            sample = b" ".join(field for field in whole_fields if not field.isascii())
    found = chardet.detect(
        sample, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
    )
    if found["encoding"] is None:
        raise InputError("the input is not text; if it is, name its encoding with --encoding")
    return found["encoding"]


def delimited(text: TextFile) -> list[Table]:
    """The file as CSV, once for each separator that it may have. Excel's "sep=;" names one."""
    if declared := re.match(r'(?i)\W?"?sep=(.)"?[,;\t]*[\r\n]', text.head):
        return [_split(text, declared[1], skipped=1)]
    return [_split(text, each) for each in _SEPARATORS if each in text.head or each == ","]


def _split(text: TextFile, separator: str, skipped: int = 0) -> Table:
    """A quote that is never closed costs no other line its place.

    It raises no error either, since it may be no quote under the file's true separator.
    """
    parted = [line for line in text.head.splitlines()[skipped:] if separator in line]
    padded = bool(parted) and separator != " " and all(f"{separator} " in line for line in parted)
    split = partial(csv.reader, delimiter=separator, skipinitialspace=padded, strict=True)
    csv.field_size_limit(MAX_LINE)

    def records() -> Iterator[Record]:
        rest = islice(text.lines(), skipped, None)
        taken: list[Line] = []
        again: deque[Line] = deque()

        def feed() -> Iterator[str]:
            while line := again.popleft() if again else next(rest, None):
                taken.append(line)
                yield " ".join(line[1].split()) if separator == " " else line[1]

        while True:
            try:
                for fields in split(feed()):
                    yield Record(taken[0][0], fields)
                    taken.clear()
                return
            except csv.Error as error:
                number, line = taken[0]
                cause = LONG_QUOTE if "limit" in str(error) else None
                yield Record(number, line.rstrip("\r\n").split(separator), cause)
                again.extendleft(reversed(taken[1:]))
                taken.clear()

    return Table(records, separator=separator)


def arff(text: TextFile) -> Table:
    """Weka's format. SciPy's reader lacks strings and sparse rows, and liac-arff's lacks dates."""
    names, defaults, start = [], [], 0
    for start, line in text.lines():  # noqa: B007
        words = _arff_values(line)
        if line.lstrip().lower().startswith("@data"):
            break
        if len(words) > 2 and words[0].lower() == "@attribute":
            names.append(words[1])
            # What a sparse row leaves out is 0, which in a list of values is the first.
            defaults.append(words[2] if line.partition("%")[0].rstrip().endswith("}") else "0")
    places = list(map(str, range(len(names))))

    def records() -> Iterator[Record]:
        for number, line in islice(text.lines(), start, None):
            values = _arff_values(line)
            if line.lstrip().startswith("{"):
                given = dict(zip(values[::2], values[1::2], strict=False))
                if 2 * len(given) == len(values) and given.keys() <= set(places):
                    yield Record(number, list(map(given.get, places, defaults)))
                else:
                    yield Record(number, [line.strip()], "a sparse row is {INDEX VALUE, ...}")
            elif values:
                yield Record(number, values)

    return Table(records, names)


def _arff_values(line: str) -> list[str]:
    return [
        bare or re.sub(r"\\(.)", lambda sign: _ARFF_ESCAPES.get(sign[1], sign[1]), single + double)
        for single, double, remark, bare in _ARFF_VALUE.findall(line)
        if not remark
    ]
