"""OutputFile: what may be written where. `_files` does the writing."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import BinaryIO, NamedTuple

from solver import _files
from solver._errors import InputError, quoted


class _Kind(NamedTuple):
    words: str  # as a message names it; a file may be replaced by one of the same words
    suffixes: tuple[str, ...]  # those of _FORMAT_SUFFIXES that it may have, the usual one first
    start: bytes | None  # a pattern for its first bytes


_KINDS = {
    "svg": _Kind("an SVG picture", (".svg", ".xml"), rb"<svg "),
    "html": _Kind("a worksheet", (".html", ".htm"), rb'<!doctype html><meta [^>]*"ttt-solve">'),
    "dot": _Kind("a DOT graph", (".dot", ".gv", ".txt"), rb"digraph search "),
    "records": _Kind("game records", (".txt", ".pgn"), rb'(\xef\xbb\xbf)?\s*\[\w+ "'),
    "proof": _Kind("a proof", (".proof",), rb"TTTPROOF"),
    "search table": _Kind("a saved search table", (), rb"TTTLEARN"),
    "bin table": _Kind("a 3x3 table", (), rb"\x89TTTBL"),
    "json table": _Kind("a 3x3 table", (".json", ".txt"), rb'\{"version": \d+,\n"X": '),
    "csv table": _Kind("a 3x3 table", (".csv", ".txt"), rb"board,to_move,value,distance,best_m"),
    "npy table": _Kind("a 3x3 table", (".npy",), None),
    "c table": _Kind("a 3x3 table", (".h", ".c", ".txt"), rb"/\* Perfect play for every 3x3"),
    "work": _Kind("a database, such as saved work", (), rb"SQLite format 3\0"),
}
# A later run goes on from these, so one that exists keeps the name that it has.
_CONTINUED = ("records", "search table")
_HEAD_OR_TAIL = 256  # bytes
_CUT_TAG = rb'(?:\A|\n)\[\w*(?: (?:"[^"\n]*"?)?)?\s*\Z'

# Other programs would trust these to say what is inside. Any other suffix says nothing.
_FORMAT_SUFFIXES = {suffix for kind in _KINDS.values() for suffix in kind.suffixes} | {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".svgz", ".eps", ".ps"),
    *(".pdf", ".html", ".htm", ".doc", ".docx", ".xls", ".xlsx", ".ods", ".py", ".js"),
    *(".tsv", ".jsonl", ".ndjson", ".arff", ".yaml", ".yml", ".toml", ".sqlite", ".sgf"),
    *(".npz", ".pkl", ".pickle", ".parquet", ".feather", ".arrow", ".h5", ".hdf5", ".mat", ".pt"),
    *(".zip", ".gz", ".bz2", ".xz", ".zst", ".tar", ".7z"),
}


class OutputFile:
    """A file to write whole or not at all. Make it before the work: a bad path is refused at once.

    kind:   what it will hold: "svg", "html", "dot", "records", "proof", "search table", or one
            of Table.FORMATS and " table". None is anything else, under any suffix.
    inputs: the files that the work reads, with "-" for standard input.

    Raises InputError if `path` is an input, holds another of these kinds, or has the suffix of
    another format, and OSError if it cannot be written.
    """

    __module__ = "solver"

    def __init__(
        self,
        path: str | os.PathLike[str],
        kind: str | None = None,
        *,
        inputs: Iterable[str | os.PathLike[str] | None] = (),
    ) -> None:
        if kind is not None and kind not in _KINDS:
            raise InputError(f"unknown kind of file {quoted(kind)}; use {', '.join(_KINDS)}")
        self.path, self.kind = os.fspath(path), kind
        self._check_access()
        self._check_inputs(inputs)
        held = self._check_content() if os.path.isfile(self.path) else None
        if kind is not None and not (held == kind and kind in _CONTINUED):
            self._check_suffix(kind)

    def __repr__(self) -> str:
        return f"OutputFile({self.path!r}, {self.kind!r})"

    def open(self) -> AbstractContextManager[BinaryIO]:
        """A binary file that takes the place of `path` once the block ends without an error."""
        return _files.replacing(self.path)

    def write(self, content: str | bytes) -> None:
        """Replace the file. Text is written in UTF-8."""
        with self.open() as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def append(self, text: str) -> None:
        """Add text to the end, after a line break if the file holds something already."""
        if self.kind == "records" and self._ends_within_a_tag():
            # Without a result to end it, the cut game would take the next one's tags as its own.
            text = f"*\n\n{text}"
        _files.append(self.path, text.encode())

    def remove_leftovers(self) -> None:
        """Delete the drafts that killed runs left. Nobody else may be writing this file."""
        _files.remove_leftovers(self.path)

    def _ends_within_a_tag(self) -> bool:
        if not os.path.isfile(self.path):
            return False
        with _files.naming(self.path), open(self.path, "rb") as file:
            file.seek(max(0, os.path.getsize(self.path) - _HEAD_OR_TAIL))
            return re.search(_CUT_TAG, file.read()) is not None

    def _check_access(self) -> None:
        folder = os.path.dirname(os.path.realpath(self.path))
        if os.path.isdir(self.path) or self.path.endswith(("/", os.sep)):
            code = errno.EISDIR
        elif os.path.exists(self.path):
            code = 0 if os.access(self.path, os.W_OK) else errno.EACCES
        elif self.path and os.path.isdir(folder):
            code = 0 if os.access(folder, os.W_OK) else errno.EACCES
        else:
            code = errno.ENOENT
        if code:
            raise OSError(code, os.strerror(code), self.path)

    def _check_inputs(self, inputs: Iterable[str | os.PathLike[str] | None]) -> None:
        for source in filter(None, inputs):
            try:
                same = os.path.samefile(0 if source == "-" else source, self.path)
                same = same and os.path.isfile(self.path)  # a terminal is both read and written
            except OSError:  # one of them is yet to be made
                same = os.path.realpath(source) == os.path.realpath(self.path)
            if same:
                raise InputError(f"{self.path} is also the input; write to another file")

    def _check_content(self) -> str | None:
        """The kind that the file holds now, if it is one of ours."""
        with _files.naming(self.path), open(self.path, "rb") as file:
            head = file.read(_HEAD_OR_TAIL)
        for name, found in _KINDS.items():
            if found.start and re.match(found.start, head):
                if self.kind is None or found.words != _KINDS[self.kind].words:
                    raise InputError(f"{self.path} holds {found.words}; write to another file")
                return name
        if self.kind == "records" and b"\0" in head:
            raise InputError(f"{self.path} is not text in UTF-8; write to another file")
        return None

    def _check_suffix(self, kind: str) -> None:
        suffix, own = os.path.splitext(self.path)[1].lower(), _KINDS[kind].suffixes
        if suffix in _FORMAT_SUFFIXES and suffix not in own:
            words = f"a {kind}" if kind.endswith("table") else _KINDS[kind].words
            raise InputError(
                f"{self.path} would hold {words}, but {suffix} names another format; "
                f"end the name in {own[0] if own else '.bin'}"
            )
