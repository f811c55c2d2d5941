"""The `marks` keyword: the signs that a user names for X, O and an empty cell."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from solver import _kernel
from solver._errors import InputError, quoted


def read_coding(marks: object) -> dict[str, str]:
    """One of ".XO" for each sign, from "X=0,O=1,.=2" or from {"X": 0, "O": 1, ".": 2}."""
    return _coding(_pairs(marks))


def kernel_signs(marks: object) -> _kernel.Signs:
    return _kernel_signs(_pairs(marks))


def _pairs(marks: object) -> tuple[tuple[str, str], ...]:
    if isinstance(marks, Mapping):
        return tuple((str(mark), "" if sign is None else str(sign)) for mark, sign in marks.items())
    if not isinstance(marks, str) or not all("=" in part for part in marks.split(",")):
        raise InputError(f"marks are written as X=0,O=1,.=2, not {quoted(marks)}")
    return tuple(part.partition("=")[::2] for part in marks.split(","))


def _coding(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    coding: dict[str, str] = {}
    for given_mark, given_sign in pairs:
        mark, sign = given_mark.strip().upper(), _kernel.plain_text(given_sign).strip().lower()
        if mark not in ("X", "O", "."):
            raise InputError(f"marks gives the signs of X, O and a dot, not of {quoted(mark)}")
        for known, its_mark in coding.items():
            if its_mark != mark and _kernel.is_one_sign(known, sign):
                raise InputError(f"marks gives {quoted(sign)} to both {its_mark} and {mark}")
        coding[sign] = mark
        if not sign.isascii():  # the kernel knows the cases of ASCII's letters only
            coding |= dict.fromkeys((sign.upper(), sign.title()), mark)
    if not {"X", "O"} <= set(coding.values()):
        raise InputError("marks needs a sign for X and one for O, as in X=0,O=1,.=2")
    return coding


@lru_cache(maxsize=64)
def _kernel_signs(pairs: tuple[tuple[str, str], ...]) -> _kernel.Signs:
    try:
        return _kernel.Signs(_coding(pairs))
    except OverflowError as error:
        raise InputError(str(error)) from None
