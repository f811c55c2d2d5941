"""The signs that stand for X, O and an empty cell: the usual ones, or those of `marks`."""

from __future__ import annotations

import re
from functools import lru_cache

from solver._errors import InputError, PositionError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    # One of ".XO" for each sign as `plain_sign` spells it; None for the usual signs.
    Coding: TypeAlias = dict[str, str] | None

# A whole number as programs print it: +1, 1.0, or NumPy's 1.000e+00. "001" is three cells.
WHOLE_NUMBER = re.compile(r"([-+]?(?:0|[1-9][0-9]{0,8}))(?:\.0*(?:[eE][-+]?0+)?)?")

# A sign is a string as typed, or a number from an array. The string "0" is in no table,
# because it is an O among letters and an empty cell among digits.
_WORDS = [each for word in ("none", "null", "empty") for each in (word, word.title(), word.upper())]
_BLANKS: dict[object, str] = dict.fromkeys(["", *" ._-*bBeE·", *_WORDS], ".")
_LETTERS: dict[object, str] = {"X": "X", "x": "X", "×": "X", "O": "O", "o": "O"}
_NUMBERS: dict[object, str] = {"1": "X", "+1": "X", "2": "O", "-1": "O", 1: "X", 2: "O", -1: "O"}
_USUAL = _BLANKS | _LETTERS | _NUMBERS | {0: "."}
_KINDS = _LETTERS, _NUMBERS, _BLANKS
_KNOWN = {*_USUAL, "0"}


def plain_sign(sign: object) -> str:
    """The one spelling of a sign that a coding knows it by."""
    text = "" if sign is None else str(sign).strip().lower()
    if number := WHOLE_NUMBER.fullmatch(text):
        return str(int(number[1]))
    return "" if text in ("none", "null") else text


def read_coding(marks: Any) -> dict[str, str]:
    """From "X=0,O=1,.=2", or a mapping such as {"X": 0, "O": 1, ".": 2}."""
    if hasattr(marks, "items"):
        return _coding(tuple((str(mark), plain_sign(sign)) for mark, sign in marks.items()))
    if not isinstance(marks, str) or not all("=" in part for part in marks.split(",")):
        raise InputError(f"marks are written as X=0,O=1,.=2, not {quoted(marks)}")
    return _coding(tuple(part.partition("=")[::2] for part in marks.split(",")))


@lru_cache(maxsize=64)
def _coding(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    coding: dict[str, str] = {}
    for mark, sign in ((mark.strip().upper(), plain_sign(sign)) for mark, sign in pairs):
        if mark not in ("X", "O", "."):
            raise InputError(f"marks gives the signs of X, O and a dot, not of {quoted(mark)}")
        if coding.setdefault(sign, mark) != mark:
            raise InputError(f"marks gives {quoted(sign)} to both {coding[sign]} and {mark}")
    if not {"X", "O"} <= set(coding.values()):
        raise InputError("marks needs a sign for X and one for O, as in X=0,O=1,.=2")
    if "." not in coding.values():
        return dict.fromkeys(map(plain_sign, _BLANKS), ".") | coding
    return coding


def is_sign(sign: object, coding: Coding = None) -> bool:
    if coding:
        # Where a dot is a cell, "1.0" is three of them.
        packed = "." in coding and isinstance(sign, str) and "." in sign and len(sign) > 1
        return not packed and plain_sign(sign) in coding
    return sign in _KNOWN


def read_signs(signs: list[Any], coding: Coding = None) -> str:
    """One of ".XO" for each sign. Signs that could be meant in two ways are refused."""
    if coding:
        cells = [coding.get(plain_sign(sign)) for sign in signs]
        if None in cells:
            raise _unknown(signs, cells.index(None), "marks does not name it")
        return "".join(filter(None, cells))
    used = set(signs)
    if _BLANKS.keys().isdisjoint(used) and are_numbered(signs):
        return "".join([_LETTERS.get(sign, ".") for sign in signs])
    if not used <= _KNOWN:
        place = [is_sign(sign) for sign in signs].index(False)
        raise _unknown(signs, place, "use X, O and a dot, or 1, -1 and 0")
    letters, numbers, blanks = [not kind.keys().isdisjoint(used) for kind in _KINDS]
    if letters and numbers:
        raise PositionError("the marks mix letters and numbers: use X and O, or 1 and -1")
    if blanks and (0 in used or ("0" in used and numbers)):
        raise PositionError(
            "0 could be O or an empty cell here", cause="doubtful-sign", option="marks"
        )
    if "0" in used and not blanks and not used.isdisjoint("Oo"):
        raise PositionError("0 could be O or an empty cell here: write empty cells as dots")
    zero = "O" if letters or blanks else "."
    return "".join([_USUAL.get(sign, zero) for sign in signs])


def are_numbered(signs: list[Any]) -> bool:
    """Whether each cell without an X or an O shows its own number, from 0 or from 1."""
    bases = set()
    for number, sign in enumerate(signs):
        if sign not in _LETTERS:
            if sign not in (number, str(number), number + 1, str(number + 1)):
                return False
            bases.add(int(sign) - number)
    # A lone 0 may as well be an O.
    return len(bases) == 1 and any(sign not in _LETTERS and int(sign) for sign in signs)


def _unknown(signs: list[Any], place: int, advice: str) -> PositionError:
    sign = signs[place]
    kind = "character" if isinstance(sign, str) and len(sign) == 1 else "value"
    return PositionError(
        f"unknown {kind} {quoted(sign)} at cell {place + 1} ({advice})",
        cause="unknown-sign",
        detail=place,
        option="marks",
    )
