"""The books and the networks in solver/data, which the commands in tools/ make.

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
NETWORK_BEFORE = {"gomoku.book": "wide.network"}


def pack(magic: bytes, body: bytes) -> bytes:
    return magic + VERSION.to_bytes(4, "little") + zlib.crc32(body).to_bytes(4, "little") + body


def read(path: str, magic: bytes) -> bytes:
    with open(path, "rb") as file:
        data = file.read()
    if data != pack(magic, data[16:]):
        raise OSError(f"{path} is damaged or of another version; install ttt-solver again")
    return data[16:]


def content(name: str) -> bytes:
    """A game has one piece of data, so if it has a network and a book, the network comes first."""
    body = read(os.path.join(FOLDER, name), BOOK_MAGIC if name.endswith(".book") else NETWORK_MAGIC)
    return content(NETWORK_BEFORE[name]) + body if name in NETWORK_BEFORE else body


@cache
def load(name: str) -> _kernel.GameData:
    return _kernel.GameData(content(name))
