"""`ttt-solve batch IN OUT`: label every position in a file.

`readers` makes rows of IN. `driver` hands them in chunks to `labels`, here or on Dask, and `saved`
keeps each finished chunk on disk. At the end `writers` joins the chunks into OUT.
"""

from __future__ import annotations

import argparse
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

import solver
from solver import InputError
from solver._files import replacing
from solver.cli.batch.driver import Backlog, run_here, run_on_cluster
from solver.cli.batch.labels import Job
from solver.cli.batch.readers import read
from solver.cli.batch.saved import SavedChunks
from solver.cli.batch.writers import WRITERS
from solver.cli.cluster import add_cluster_flags, check_choice
from solver.cli.options import (
    BAD_INPUT,
    Parser,
    add_game_flag,
    add_search_flags,
    report,
    search_keywords,
)


def run(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    check_choice(args.jobs, args.scheduler)
    out = Path(args.output)
    _check_output(out, args.input)
    search = search_keywords(args)
    solver.solve("XXX/OO./...", **search)  # bad limits are refused before any file is read

    with _rereadable(args.input) as path:
        source = read(path, args.game, args.encoding)
        for note in source.notes:
            print(f"{args.input}: {note}", file=sys.stderr)
        writer = WRITERS[out.suffix.lower()](source, search["all_moves"])
        job = Job(search, writer)
        with SavedChunks(out, _identity(path, args, search)) as saved:
            done = saved.row_count()
            if done:
                print(f"Resuming: {done} rows are already in {saved.path}", file=sys.stderr)
            backlog = Backlog(source.rows(), saved.ranges())
            with tqdm(total=source.size, initial=done, unit=" rows", disable=None) as bar:
                if args.jobs is None and args.scheduler is None:
                    run_here(job, backlog, saved, bar.update)
                else:
                    run_on_cluster(job, backlog, saved, bar.update, args.jobs, args.scheduler)
            with replacing(out) as file:
                writer.write(file, saved.outputs())
            status = _report_bad_rows(args.input, saved)
            saved.discard()
    return status


def _parser() -> Parser:
    parser = Parser(
        "batch",
        "Solve every position in a file. The search limits hold for each row.",
        epilog="Finished work is kept in OUT.partial: after a stop, the same command resumes.",
    )
    parser.add_argument(
        "input", metavar="IN", help="text, CSV, TSV, JSON Lines or .npy; - for standard input"
    )
    parser.add_argument("output", metavar="OUT", help=f"a file that ends in {', '.join(WRITERS)}")
    add_game_flag(parser)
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
        raise InputError("IN and OUT are the same file")


@contextmanager
def _rereadable(name: str) -> Iterator[Path]:
    """The input is read more than once, so a pipe is first copied to disk."""
    if name != "-" and Path(name).is_file():
        yield Path(name)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        with sys.stdin.buffer if name == "-" else open(name, "rb") as pipe, path.open("wb") as copy:
            shutil.copyfileobj(pipe, copy)
        yield path


def _identity(path: Path, args: argparse.Namespace, search: dict[str, object]) -> dict[str, object]:
    """All that decides the answers. Workers, threads and memory may change between two runs."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    flags = {key: value for key, value in search.items() if key not in ("threads", "memory")}
    return {"input": digest, "flags": {**flags, "game": args.game, "encoding": args.encoding}}


def _report_bad_rows(name: str, saved: SavedChunks) -> int:
    count = 0
    for line, error in saved.errors():
        report(f"{name}: line {line}: {error}")
        count += 1
    if count:
        report(f"{count} of {saved.row_count()} rows could not be answered")
    return BAD_INPUT if count else 0
