"""Writing a file whole or not at all."""

from __future__ import annotations

import errno
import glob
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def naming(path: str | os.PathLike[str], *stand_ins: str) -> Iterator[None]:
    """Make the system's errors name `path`, where they name no file or one of `stand_ins`."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, *stand_ins):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block has ended without an error."""
    path = os.fspath(path)
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        # A pipe or a device is written to, never replaced. A folder raises its own error.
        with naming(path), open(path, "wb") as file:
            yield file
        return
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    target = os.path.realpath(path)  # a symbolic link stays one
    partial = f"{_draft_prefix(target)}{os.urandom(6).hex()}.part"
    try:
        with naming(path, partial):
            with open(partial, "xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(partial, target)
    finally:
        with suppress(OSError):
            os.unlink(partial)


def append(path: str | os.PathLike[str], data: bytes) -> None:
    """Add to the end of a file, after a line break if it has content. A part is taken back."""
    with naming(path), open(path, "ab", buffering=0) as file:
        if file.seekable() and file.tell():
            data = b"\n" + data
        written = 0
        try:
            while written < len(data):  # one write, unless the disk fills
                written += file.write(data[written:])
        finally:
            if 0 < written < len(data) and file.seekable():
                file.truncate(file.tell() - written)


def remove_leftovers(path: str | os.PathLike[str]) -> None:
    """Delete the drafts of `path` that killed runs left. The caller must be its only writer."""
    for draft in glob.glob(f"{glob.escape(_draft_prefix(os.path.realpath(path)))}*.part"):
        with suppress(OSError):
            os.unlink(draft)


def _draft_prefix(target: str) -> str:
    folder, name = os.path.split(target)  # the name itself may leave no room for more
    return os.path.join(folder, f".ttt-{zlib.crc32(os.fsencode(name)):08x}-")
