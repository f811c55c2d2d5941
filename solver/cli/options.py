"""What the subcommands share: the argument parser, the search flags, and ways to fail."""

from __future__ import annotations

import argparse
import io
import os
import sys

from solver import GAMES, NOTATIONS, ORDERS, InputError, Position, game_named

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
NOTATION_HELP = "how bare numbers count: from 1; as a row and a column from 0; as cells from 0"


class Failure(Exception):
    """The command could not do its work: one line on standard error, and exit status 1."""


def report(message: str) -> None:
    """Write an error to standard error, on one line."""
    print("ttt-solve:", " ".join(message.splitlines()), file=sys.stderr)


def worded(error: InputError) -> str:
    """The error's message, with a flag as the way out where Python has a keyword."""
    return error.worded(lambda option, choice: f"--{option} {choice}" if choice else f"--{option}")


def read_utf_8() -> None:
    """Make standard input UTF-8, whatever the locale or the code page."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def wants_color() -> bool:
    """Whether standard output is a terminal with colour, which its user has not turned off."""
    # Windows' old console prints the codes as text. Those that know them set one of these.
    known = sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ
    turned_off = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return known and not turned_off and sys.stdout.isatty()


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Without a width argparse imports shutil, which takes longer than solving classic.
        super().__init__(prog, width=88, max_help_position=26)


class Parser(argparse.ArgumentParser):
    """argparse with one-line errors, which takes `----X----` for a position and not for a flag."""

    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=f"ttt-solve {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=_Formatter,
            allow_abbrev=False,
        )

    # This and the next are typed loosely, since `typing` is slower to import than solving classic.
    def error(self, message: str) -> None:  # type: ignore[override]
        report(f"{message} (see {self.prog} --help)")
        sys.exit(BAD_INPUT)

    def _parse_optional(self, arg_string: str) -> object:  # type: ignore[override]
        # argparse has no public way to say that an argument with a leading dash is a value.
        return None if _is_dashed_value(arg_string) else super()._parse_optional(arg_string)


def _is_dashed_value(argument: str) -> bool:
    """Whether it is a board (one stray letter allowed, so that it gets named), or "-inf"."""
    letters = sum(character.isalpha() and character not in "XOBxob" for character in argument)
    return (len(argument) >= 8 and letters <= 1 and "=" not in argument) or argument == "-inf"


def seconds(text: str) -> float:
    """An argument type: a time of 0 or more, or `inf`."""
    try:
        if float(text) >= 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected seconds, 0 or more, or inf, not {text!r}")


def count(text: str) -> int:
    """An argument type: a whole number of 0 or more."""
    try:
        if int(text) >= 0:
            return int(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a whole number, 0 or more, not {text!r}")


def game_name(text: str) -> str:
    """An argument type: a game's name, as answers spell it."""
    try:
        return game_named(text).name
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _marks(text: str) -> str:
    try:
        Position("classic", marks=text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def add_reading_flags(parser: argparse.ArgumentParser, *, moves: bool = True) -> None:
    """The flags that say what a position's text leaves open. `read_position` applies them."""
    add = parser.add_argument_group("reading").add_argument
    games = f"{', '.join(GAMES)}, or a flat board such as 5x5k4 (default: by the number of cells)"
    add("--game", type=game_name, metavar="G", help=games)
    order = "ultimate's cells run board by board, or along the rows of its picture"
    add("--order", type=str.lower, choices=ORDERS, help=order)
    add("--marks", type=_marks, help="the signs for X, O and an empty cell, as in X=0,O=1,.=2")
    if moves:
        add("--moves", default="", help='moves to play first, such as "B2 A1"')
    add("--notation", type=str.lower, choices=NOTATIONS, help=NOTATION_HELP)


def read_position(text: str, args: argparse.Namespace) -> Position:
    """The position after --moves."""
    start = Position(text, game=args.game, order=args.order, marks=args.marks)
    if not args.moves:
        return start
    return start.play(*start.read_moves(args.moves, notation=args.notation, order=args.order))


def is_blank_board(line: str, game: str | None) -> bool:
    """Whether a line of spaces is an empty board, and not a gap between other lines."""
    try:
        Position(line, game=game)
    except InputError:
        return False
    return True


def add_search_flags(parser: argparse.ArgumentParser) -> None:
    """The flags that `search_keywords` turns into the keywords of `solver.solve`."""
    add = add_limit_flags(
        parser, "for each position, or inf (default: 10, or inf with --nodes or --depth)"
    ).add_argument
    add("--all", action="store_true", help="give the value and line of every legal move")
    add("--distance", action="store_true", help="find the exact distance in the large games too")
    add(
        "--algorithm",
        type=str.lower,
        choices=("auto", "minimax", "alphabeta"),
        default="auto",
        metavar="A",
        help="auto (the default), or the textbook minimax or alphabeta",
    )


def add_limit_flags(parser: argparse.ArgumentParser, time: str) -> argparse._ArgumentGroup:
    """The flags of every search. `time` says what the seconds are for."""
    group = parser.add_argument_group("search")
    add = group.add_argument
    add("--time", type=seconds, metavar="S", help=f"seconds {time}")
    add("--nodes", type=count, metavar="N", help="stop after N nodes")
    add("--depth", type=count, metavar="D", help="look D plies ahead")
    add("--threads", type=count, default=1, metavar="N", help="search threads (default: 1)")
    add("--memory", type=count, default=256, metavar="MIB", help="table size (default: 256)")
    add("--no-book", action="store_true", help="search even where a table or book has the answer")
    return group


def search_keywords(args: argparse.Namespace) -> argparse.Namespace:
    """Under the names that `solver.solve` has for them."""
    return argparse.Namespace(
        time=args.time,
        nodes=args.nodes,
        depth=args.depth,
        threads=args.threads,
        memory=args.memory,
        book=not args.no_book,
        algorithm=args.algorithm,
        all_moves=args.all,
        distance=args.distance,
    )
