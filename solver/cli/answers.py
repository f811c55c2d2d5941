"""Results in words, for a person: the final answer, and progress on the way to it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack

import solver
from solver import cli

_MOST_TWINS = 4  # those that a row of the table names


def describe(result: solver.Result, *, color: bool, why: bool, notation: str | None) -> str:
    """The position, its picture, the verdict, the best move and line, and what it cost."""
    if len(result.position.shape) > 2:
        notation = None  # a row and a column name no cell in 3D
    lines = [str(result.position), "", solver.draw(result, color=color), ""]
    if result.moves:
        key = f"For {result.position.to_move}: W wins, D draws, L loses"
        if any(move.distance is not None for move in result.moves):
            key += ", in that many plies"
        if any(move.value is None and move.depth for move in result.moves):
            key += "; -99 to +99 is an estimate"
        if not all(move.depth for move in result.moves):
            key += "; ? was not searched"
        lines.append(key + ".")
    lines.append(_verdict(result))
    if (plies := result.no_win_within) and result.no_loss_within:
        lines.append(
            f"Proven for {result.position.to_move}: no win within {_plies(plies, plies)}, "
            f"and no loss within {result.no_loss_within}."
        )
    if result.best_move is not None:
        lines += [
            f"Best move{'' if result.proven else ' so far'}: {result.best_move.written(notation)}",
            f"Line: {result.position.write_moves(result.pv, notation=notation, mark_forced=why)}",
        ]
        if why:
            reasons = result.position.explain(*result.pv, notation=notation)
            lines += ["Why:", *(f"  {reason.by}  {reason}" for reason in reasons)]
        lines.append(f"Nodes: {result.nodes:,} in {_duration(result.seconds)}")
    if result.moves:
        lines += ["", *_move_table(result.position, result.moves, why, notation)]
    return "\n".join(lines)


def _move_table(
    position: solver.Position, moves: tuple[solver.MoveResult, ...], why: bool, notation: str | None
) -> list[str]:
    """Symmetric moves share a row. A limit may have left less known of some than of others."""
    twins: dict[tuple[solver.Move, ...], list[solver.MoveResult]] = {}
    for move in moves:
        twins.setdefault(position.twins(move.move), []).append(move)
    rows, reasons = [("Move", "Value", "Line")], [""]
    for alike, results in twins.items():
        move = max(results, key=lambda each: (each.value is not None, each.depth > 0))
        names = [each.written(notation) for each in sorted(alike, key=move.move.__ne__)]
        if len(names) > _MOST_TWINS:
            names = [f"{names[0]} and {len(names) - 1} like it"]
        line = position.write_moves(move.pv, notation=notation, mark_forced=why)
        rows.append((", ".join(names), _move_value(move), line))
        reasons.append(
            f"\n  {solver.explain(position, move.move, notation=notation)}" if why else ""
        )
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return [
        f"{move:{first}}  {value:{second}}  {line}{reason}"
        for (move, value, line), reason in zip(rows, reasons, strict=True)
    ]


def _move_value(move: solver.MoveResult) -> str:
    if not move.depth:
        return "not searched"
    if move.value is None:
        return f"{move.score:+.2f} at depth {move.depth}"
    if move.distance_bounds is None:
        return move.value
    return f"{move.value} in {_plies(*move.distance_bounds)}"


def _plies(least: int, most: int) -> str:
    if least < most:
        return f"{least} to {most} plies"
    return "1 ply" if most == 1 else f"{most} plies"


def _verdict(result: solver.Result) -> str:
    position = result.position
    if position.outcome:
        ending = "it is a draw" if position.outcome == "draw" else f"{position.outcome} has won"
        return f"The game is over: {ending}."
    mover = position.to_move
    if result.value is None:
        verdict = (
            f"Not proven: the estimate for {mover} is {result.score:+.2f} at depth {result.depth}"
        )
    elif result.distance_bounds is None:
        verdict = "Draw with best play"
    else:
        winner = mover if result.value == "win" else "X" if mover == "O" else "O"
        verdict = f"{winner} wins in {_plies(*result.distance_bounds)}"
    return f"{mover} to move. {verdict}."


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.2f} ms"


class Progress:
    """A `progress` callback. It keeps the latest result, and shows it once a second has passed."""

    def __init__(self) -> None:
        self.latest: solver.Result | None = None
        self._next_report = 1.0
        self._show: Callable[[str], object] | None = None
        self._open_line = ExitStack()

    def __call__(self, result: solver.Result) -> None:
        self.latest = result
        if result.seconds < self._next_report:
            return
        self._next_report = int(result.seconds) + 1
        line = (
            f"{result.seconds:.1f} s  depth {result.depth}  {result.nodes:,} nodes  "
            f"best {result.best_move}  {result.value or format(result.score, '+.2f')}"
        )
        if not sys.stderr.isatty():
            print(line, file=sys.stderr)
            return
        if self._show is None:
            self._show = self._open_line.enter_context(cli.status.line()).set_description_str
        self._show(line)

    def erase(self) -> None:
        self._open_line.close()
