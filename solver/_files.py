"""Writing a file whole or not at all."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block has ended without an error."""
    path = os.fspath(path)
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        # A pipe or a device is written to, never replaced. A folder raises its own error.
        with open(path, "wb") as file:
            yield file
        return
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    target = os.path.realpath(path)  # a symbolic link stays one
    partial = os.path.join(os.path.dirname(target), f".ttt-{os.urandom(6).hex()}.part")
    try:
        with open(partial, "xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, target)
    except OSError as error:
        if error.filename == partial:  # name the file that the user asked for
            raise OSError(error.errno, error.strerror, path) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(partial)
