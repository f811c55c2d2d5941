"""The books and the network in solver/data, which the commands in tools/ make.

Each file is 8 bytes of magic, a version and the CRC-32 of the rest (both little-endian uint32),
and then the bytes that the kernel reads.
"""

import os
import zlib
from functools import cache

from solver import _kernel

FOLDER = os.path.join(os.path.dirname(__file__), "data")
NETWORK_MAGIC = b"TTTNNUE\n"
BOOK_MAGIC = b"TTTBOOK\n"
VERSION = 1


def pack(magic: bytes, body: bytes) -> bytes:
    return magic + VERSION.to_bytes(4, "little") + zlib.crc32(body).to_bytes(4, "little") + body


def read(path: str, magic: bytes) -> bytes:
    with open(path, "rb") as file:
        data = file.read()
    if data != pack(magic, data[16:]):
        raise OSError(f"{path} is damaged or of another version; install ttt-solver again")
    return data[16:]


@cache
def network() -> _kernel.Network:
    return _kernel.Network(read(os.path.join(FOLDER, "ultimate.network"), NETWORK_MAGIC))


@cache
def book(game: str) -> bytes:
    return read(os.path.join(FOLDER, f"{game}.book"), BOOK_MAGIC)
