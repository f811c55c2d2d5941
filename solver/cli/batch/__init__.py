"""`ttt-solve batch IN OUT`: label every position in a file.

`readers` makes rows of IN, with `columns` and `details` to say what a table's columns mean.
`driver` answers them in chunks, which are saved as they finish, and `writers` joins those into OUT.
"""

from __future__ import annotations

import argparse
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from tqdm import tqdm

import solver
from solver import InputError
from solver.cli.batch.driver import Backlog, Job, forget_misread, work_through
from solver.cli.batch.readers import read
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, are_few, check_coding
from solver.cli.batch.writers import WRITERS
from solver.cli.cluster import add_cluster_flags
from solver.cli.options import (
    BAD_INPUT,
    Parser,
    add_reading_flags,
    add_search_flags,
    report,
    search_keywords,
    worded,
)


def run(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    workers = solver.Workers(args.jobs, args.scheduler)
    if Path(args.output).suffix.lower() not in WRITERS:
        raise InputError(f"OUT must end in one of {', '.join(WRITERS)}, unlike {args.output}")
    out = solver.OutputFile(args.output, inputs=[args.input])
    solver.solve("XXX/OO./...", **vars(search_keywords(args)))  # refuses bad limits at once

    name = "standard input" if args.input == "-" else args.input
    with _rereadable(args.input) as path:
        return _label(path, name, out, workers, args)


def _label(
    path: Path, name: str, out: solver.OutputFile, workers: solver.Workers, args: argparse.Namespace
) -> int:
    search = vars(search_keywords(args))
    hints = Hints(args.game, args.order, args.marks, args.notation, args.columns)
    with _about(name):
        source = read(path, hints, args.encoding)
        first = [row.position(hints) for row in islice(source.rows(), SAMPLE_ROWS)]
        if not are_few(first.count(None), len(first)):  # so look before hours are spent
            check_coding(source.rows(), hints)
    for note in source.notes:
        print(f"{name}: {note}", file=sys.stderr)
    writer = WRITERS[Path(out.path).suffix.lower()](source, search["all_moves"])
    job = Job(search, hints, writer)

    with solver.SavedChunks(f"{out.path}.partial", _identity(path, args, search)) as saved:
        out.remove_leftovers()
        if dropped := forget_misread(saved, source.rows(), job):
            print(
                f"{dropped} saved rows were read or written otherwise, and are done again",
                file=sys.stderr,
            )
        if done := sum(map(len, saved.ranges())):
            print(f"Resuming: {done} rows are already in {saved.path}", file=sys.stderr)
        backlog = Backlog(source.rows(), saved.ranges())
        with workers, tqdm(total=source.size, initial=done, unit=" rows", disable=None) as bar:
            for size in work_through(backlog, job, workers, saved):
                bar.update(size)

        chunks = saved.ranges()
        bad, total = sum(len(saved.errors(rows)) for rows in chunks), sum(map(len, chunks))
        if not are_few(bad, total):
            try:
                with _about(name):
                    check_coding(source.rows(), hints)
            except InputError:
                saved.discard()  # its answers are about other positions
                raise
        with out.open() as file:
            writer.write(file, map(saved.output, chunks))
        for rows in chunks:
            for line, error in saved.errors(rows):
                report(f"{name}: line {line}: {error}")
        saved.discard()
    if bad:
        report(f"{name}: {bad} of {total} rows could not be answered")
    return BAD_INPUT if bad else 0


def _parser() -> Parser:
    parser = Parser(
        "batch",
        "Solve every position in a file. The search limits hold for each row.",
        epilog="Finished work is kept in OUT.partial: after a stop, the same command resumes.",
    )
    parser.add_argument(
        "input", metavar="IN", help="text, CSV, TSV, ARFF, JSON, .npy or game records; - for stdin"
    )
    parser.add_argument("output", metavar="OUT", help=f"a file that ends in {', '.join(WRITERS)}")
    add_reading_flags(parser, moves=False)
    parser.add_argument(
        "--columns", help="those of the position or its cells, by name or from 1, as in 1-9"
    )
    parser.add_argument("--encoding", metavar="NAME", help="IN's encoding (default: detected)")
    add_cluster_flags(parser)
    add_search_flags(parser)
    return parser


@contextmanager
def _about(name: str) -> Iterator[None]:
    """Make the errors of reading the input name it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {worded(error)}") from None


@contextmanager
def _rereadable(name: str) -> Iterator[Path]:
    """The input is read more than once, so a pipe is first copied to disk."""
    if name != "-" and Path(name).is_file():
        yield Path(name)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "input")
        pipe = sys.stdin.buffer if name == "-" else open(name, "rb")  # noqa: SIM115
        with pipe, solver.OutputFile(path).open() as copy:
            shutil.copyfileobj(pipe, copy)
        yield path


def _identity(path: Path, args: argparse.Namespace, search: dict[str, object]) -> dict[str, object]:
    """All that decides the answers. Workers, threads and memory may change between two runs."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    flags = {key: value for key, value in search.items() if key not in ("threads", "memory")}
    for flag in ("order", "marks", "notation", "columns"):
        if getattr(args, flag) is not None:  # as in work that was saved before these existed
            flags[flag] = getattr(args, flag)
    return {"input": digest, "flags": {**flags, "game": args.game, "encoding": args.encoding}}
