"""The 3x3 table as a NumPy file. The other formats do without importing NumPy."""

import io

import numpy as np


def write(records: bytes) -> bytes:
    fields = np.dtype([("value", "i1"), ("distance", "i1"), ("best_moves", "<u2")])
    file = io.BytesIO()
    np.save(file, np.frombuffer(records, fields).reshape(2, 3**9))
    return file.getvalue()
