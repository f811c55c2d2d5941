"""The tree of a record's lines, each of which is all the moves from the start."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver._move import Move

Line = tuple[Move, ...]


def in_order(main: Line, variations: Sequence[Line]) -> tuple[Line, ...]:
    """The variations that add a move, in the order in which the text has them."""
    if not variations:
        return ()
    covered = {main} | {line[:ply] for line in (main, *variations) for ply in range(len(line))}
    wanted = [line for line in dict.fromkeys(variations) if line not in covered]
    return tuple(_lines([main, *wanted], 0))[1:]


def move_text(lines: Sequence[Line], start: int = 0) -> str:
    """The first line from a ply on, with the others in parentheses."""
    words = []
    is_resuming = True
    for ply, branches in _branches(lines, start):
        if ply < len(lines[0]):
            if ply % 2 == 0:
                words.append(f"{ply // 2 + 1}.")
            elif is_resuming:
                words.append(f"{ply // 2 + 1}...")
            words.append(str(lines[0][ply]))
        words += [f"({move_text(branch, ply)})" for branch in branches]
        is_resuming = bool(branches)
    return " ".join(words)


def _lines(lines: Sequence[Line], start: int) -> Iterator[Line]:
    yield lines[0]
    for ply, branches in _branches(lines, start):
        for branch in branches:
            yield from _lines(branch, ply)


def _branches(lines: Sequence[Line], start: int) -> Iterator[tuple[int, list[list[Line]]]]:
    """Each ply of the first line, with the others that leave it there, grouped by their move.

    Lines that go on past its end leave at its last move, which they repeat.
    """
    first, *others = lines
    last = max(len(first) - 1, 0)
    for ply in range(start, last + 1):
        staying = []
        leaving: dict[Move, list[Line]] = {}
        for line in others:
            if ply < last and line[ply] == first[ply]:
                staying.append(line)
            else:
                leaving.setdefault(line[ply], []).append(line)
        others = staying
        yield ply, list(leaving.values())
