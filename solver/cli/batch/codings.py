"""Noticing that a whole file uses other signs, or another order, than it was read with.

Many rows of such a file are legal by chance, so its bad rows are the only symptom.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from solver import InputError, _kernel
from solver._notation.order import ORDERS
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Row

# X and O the other way round fit the same files, so each pair is here once.
_CODINGS = (
    *("X=0,O=1,.=2", "X=0,O=2,.=1", "X=0,O=1,.=-1", "X=-1,O=0,.=1"),
    *("X=1,O=2,.=-1", "X=1,O=2,.=3", "X=2,O=3,.=1", "X=0,O=1"),
)
_BETTER = 10  # another reading may have a tenth as many misfits, since files have typos too


def check_coding(
    rows: Callable[[], Iterator[Row]], hints: Hints, misfits: int | None = None
) -> None:
    """Refuse the file if it fits another reading, and has `misfits` in ours."""
    if misfits is None:
        misfits = sum(_misfits(rows(), hints))
    if not misfits:
        return
    # A canonical string has its own signs and order.
    texts = [row.text for row in islice(rows(), SAMPLE_ROWS) if not _kernel.parse(row.text)]
    others = []
    if hints.marks is None and any(map(_is_in_numbers, texts)):
        others += [("marks", coding, hints._replace(marks=coding)) for coding in _CODINGS]
    if hints.order is None and any(len(text) >= 81 for text in texts):
        others += [("order", order, hints._replace(order=order)) for order in ORDERS]
    allowed = misfits // _BETTER
    for flag, value, other in others:
        if len(list(islice(filter(None, _misfits(rows(), other)), allowed + 1))) <= allowed:
            usual = "the usual signs" if flag == "marks" else "the usual order"
            confirm = "X=1,O=2,.=0" if flag == "marks" else ORDERS[value == "boards"]
            raise InputError(
                f"with {usual} some rows are no position, but the file fits --{flag} {value}; "
                f"give the --{flag} that is meant, even if it is {confirm}"
            )


def _is_in_numbers(text: str) -> bool:
    cells = text.partition(":")[0].lower()
    return "x" not in cells and any(map(str.isdecimal, cells))


def _misfits(rows: Iterator[Row], hints: Hints) -> Iterator[bool]:
    for row in rows:
        try:
            yield row.read(hints)[1] is not None
        except InputError:
            yield True
