"""`ttt-solve batch IN OUT`: label every position in a file.

`readers` makes rows of IN, with `columns`, `details` and `codings` to say what they mean.
`driver` hands them in chunks to `labels`, here or on Dask, and `saved` keeps each finished chunk
on disk. At the end `writers` joins the chunks into OUT.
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
from solver._files import naming, remove_leftovers, replacing
from solver.cli.batch.codings import check_coding
from solver.cli.batch.driver import Backlog, work_through
from solver.cli.batch.labels import WARNING, Job
from solver.cli.batch.readers import read
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Row
from solver.cli.batch.saved import SavedChunks
from solver.cli.batch.writers import WRITERS
from solver.cli.cluster import add_cluster_flags
from solver.cli.options import (
    BAD_INPUT,
    Parser,
    add_reading_flags,
    add_search_flags,
    report,
    search_keywords,
)


def run(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    workers = solver.Workers(args.jobs, args.scheduler)
    out = Path(args.output)
    _check_output(out, args.input)
    solver.solve("XXX/OO./...", **search_keywords(args))  # refuses bad limits before any reading

    name = "standard input" if args.input == "-" else args.input
    with _rereadable(args.input) as path:
        return _label(path, name, out, workers, args)


def _label(
    path: Path, name: str, out: Path, workers: solver.Workers, args: argparse.Namespace
) -> int:
    search = search_keywords(args)
    hints = Hints(args.game, args.order, args.marks, args.notation, args.columns)
    with _about(name):
        source = read(path, hints, args.encoding)
        check_coding(lambda: islice(source.rows(), SAMPLE_ROWS), hints)

    def rows() -> Iterator[Row]:
        with _about(name):
            yield from source.rows()

    for note in source.notes:
        print(f"{name}: {note}", file=sys.stderr)
    job = Job(search, hints, WRITERS[out.suffix.lower()](source, search["all_moves"]))

    with SavedChunks(out, _identity(path, args, search)) as saved:
        remove_leftovers(out)
        if dropped := saved.forget_misread(rows(), job):
            print(f"{dropped} saved rows were read otherwise, and are done again", file=sys.stderr)
        if done := saved.row_count():
            print(f"Resuming: {done} rows are already in {saved.path}", file=sys.stderr)
        backlog = Backlog(rows(), saved.ranges())
        with workers, tqdm(total=source.size, initial=done, unit=" rows", disable=None) as bar:
            for size in work_through(backlog, job, workers, saved):
                bar.update(size)
        if misfits := sum(1 for _ in saved.errors()):
            try:
                with _about(name):
                    check_coding(source.rows, hints, misfits)
            except InputError:
                saved.discard()  # its answers are about other positions
                raise
        with replacing(out) as file:
            job.writer.write(file, saved.outputs())
        status = _report_rows(name, saved)
        saved.discard()
    return status


def _parser() -> Parser:
    parser = Parser(
        "batch",
        "Solve every position in a file. The search limits hold for each row.",
        epilog="Finished work is kept in OUT.partial: after a stop, the same command resumes.",
    )
    parser.add_argument(
        "input", metavar="IN", help="text, CSV, TSV, ARFF, JSON or .npy; - for standard input"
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


def _check_output(out: Path, input_name: str) -> None:
    if out.suffix.lower() not in WRITERS:
        raise InputError(f"OUT must end in one of {', '.join(WRITERS)}, unlike {out}")
    if not out.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {out.parent} to write {out.name} in")
    if out.is_dir():
        raise IsADirectoryError(f"{out} is a folder")
    if input_name != "-" and out.exists() and out.samefile(input_name):
        raise InputError(f"IN and OUT are the same file, {out}")


@contextmanager
def _about(name: str) -> Iterator[None]:
    """Make the errors of reading the input name it."""
    try:
        with naming(name):
            yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


@contextmanager
def _rereadable(name: str) -> Iterator[Path]:
    """The input is read more than once, so a pipe is first copied to disk."""
    if name != "-" and Path(name).is_file():
        yield Path(name)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "input")
        with (
            sys.stdin.buffer if name == "-" else open(name, "rb") as pipe,
            naming(path),
            path.open("wb") as copy,
        ):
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


def _report_rows(name: str, saved: SavedChunks) -> int:
    count = 0
    for line, error in saved.errors():
        report(f"{name}: line {line}: {error}")
        count += not error.startswith(WARNING)
    if count:
        report(f"{name}: {count} of {saved.row_count()} rows could not be answered")
    return BAD_INPUT if count else 0
