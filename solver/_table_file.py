"""An engine's search table as a file. docs/search.md has the format."""

from __future__ import annotations

import hashlib
import os
import struct
from collections.abc import Iterator

from solver import _kernel
from solver._files import naming
from solver._output_file import OutputFile
from solver._table import TableError

MAGIC = b"TTTLEARN"
VERSION = 2
HEADER = struct.Struct("<8sIIQq")  # magic, version, age, the entries' bytes, nodes
REVISIONS = struct.Struct("<I16s")  # of the keys, and of each kind of payload
VERSION_1_REVISIONS = 1, bytes([1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0])
DIGEST_BYTES = 32
PART_BYTES = 1 << 22


def save(searcher: _kernel.Searcher, path: str | os.PathLike[str]) -> None:
    size, age, nodes = searcher.table_state()
    header = HEADER.pack(MAGIC, VERSION, age, size, nodes) + REVISIONS.pack(
        *_kernel.table_revisions()
    )
    digest = hashlib.sha256(header)
    with OutputFile(path, "search table").open() as file:
        file.write(header)
        for start in range(0, size, PART_BYTES):
            # Other threads may be storing, but each entry checks itself, so a torn one is harmless.
            part = searcher.table_part(size, start, PART_BYTES)
            digest.update(part)
            file.write(part)
        file.write(digest.digest())


def restore(searcher: _kernel.Searcher, memory: int, path: str | os.PathLike[str]) -> None:
    """If this raises, the searcher must not be used."""
    damaged = TableError(f"{path} is damaged or cut short; delete it to start afresh")
    with naming(path), open(path, "rb") as file:
        header = file.read(HEADER.size)
        if len(header) < HEADER.size or not header.startswith(MAGIC):
            raise TableError(f"{path} is not a saved search table")
        _, version, age, size, nodes = HEADER.unpack(header)
        if not 1 <= version <= VERSION:
            raise TableError(f"{path} has version {version}, and needs a later ttt-solver")
        stated = REVISIONS.size if version > 1 else 0
        length = HEADER.size + stated + size + DIGEST_BYTES
        if os.fstat(file.fileno()).st_size != length or age > 255:
            raise damaged
        header += file.read(stated)
        if size > memory << 20:
            raise TableError(f"{path} needs a memory of {size >> 20} MiB, but it is {memory} MiB")
        digest = hashlib.sha256(header)

        def parts() -> Iterator[bytes]:
            for start in range(0, size, PART_BYTES):
                part = file.read(min(PART_BYTES, size - start))
                digest.update(part)
                yield part

        if not searcher.restore_table(size, age, nodes, parts()) or file.read() != digest.digest():
            raise damaged
    keys, payloads = REVISIONS.unpack(header[HEADER.size :]) if stated else VERSION_1_REVISIONS
    if not _is_understood(keys, payloads):
        raise TableError(f"{path} holds entries that only a later ttt-solver can read")


def _is_understood(keys: int, payloads: bytes) -> bool:
    """A kind of payload that only one side has does no harm: no key of the other leads to it."""
    own_keys, own_payloads = _kernel.table_revisions()
    shared = [pair for pair in zip(payloads, own_payloads, strict=True) if all(pair)]
    return keys == own_keys and all(stated == own for stated, own in shared)
