# Python's bytes for the engine, and the engine's statuses for Python.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


class FalseClaim(ValueError):
    pass


cdef int require_ok(Status status) except -1:
    if status != OK:
        kinds = {NO_MEMORY: MemoryError, BUSY: RuntimeError, FALSE_CLAIM: FalseClaim}
        raise kinds.get(status, ValueError)(status_text(status).decode())
    return 0


@cython.final
cdef class GameData:
    cdef Data data

    def __cinit__(self, bytes content not None):
        require_ok(open_data(<const char*>content, len(content), &self.data))

    def __dealloc__(self):
        close_data(&self.data)


@cython.final
cdef class Bytes:
    """Holds a buffer of at least `size` bytes while a search uses it."""
    cdef Py_buffer view

    def __cinit__(self, source, Py_ssize_t size, bint writable):
        PyObject_GetBuffer(source, &self.view, PyBUF_WRITABLE if writable else PyBUF_SIMPLE)
        if self.view.len < size:
            raise ValueError("a buffer is too small for the rows")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef int step(self, int64_t rows, int low, int high) except -1:
        """1 if there is an item for each row, or 0 if one serves all; each within the bounds."""
        cdef const int8_t* items = <const int8_t*>self.view.buf
        cdef Py_ssize_t index
        if self.view.len != 1 and self.view.len != rows:
            raise ValueError("a side or board is needed once, or once for each row")
        for index in range(self.view.len):
            if not low <= items[index] <= high:
                raise ValueError(f"{items[index]} is no side or board")
        return self.view.len != 1


cdef void* writable(source, Py_ssize_t size, list held) except? NULL:
    """It stays good while `held` lives."""
    cdef Bytes buffer = Bytes(source, size, True)
    held.append(buffer)
    return buffer.view.buf
