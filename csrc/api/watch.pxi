# Long work runs on a thread of its own, so that the caller's can answer Ctrl-C meanwhile.

from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)

cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int intr)

cdef enum:
    WATCH_MICROSECONDS = 4000

ctypedef void (*Work)(void*) noexcept nogil

cdef struct Watched:
    Work work
    void* argument
    PyThread_type_lock done


cdef void* run_and_signal(void* argument) noexcept nogil:
    cdef Watched* watched = <Watched*>argument
    watched.work(watched.argument)
    PyThread_release_lock(watched.done)
    return NULL


cdef int run_watched(Work work, void* argument, Team* team, object tick) except -1:
    """Calls `tick`, if given, every few milliseconds. If that returns true or raises, or a signal
    handler raises, the team is halted. The work has always ended on return."""
    cdef Watched watched = Watched(work, argument, PyThread_allocate_lock())
    cdef pthread_t thread
    cdef int done = 0
    if not watched.done:
        raise MemoryError()
    PyThread_acquire_lock(watched.done, WAIT_LOCK)
    if not start_thread(&thread, run_and_signal, &watched):
        PyThread_free_lock(watched.done)
        raise OSError("the system would not start a thread for the search")
    try:
        while True:
            with nogil:
                done = PyThread_acquire_lock_timed(watched.done, WATCH_MICROSECONDS, 0)
            if done:
                return 0
            PyErr_CheckSignals()
            if tick is not None and tick():
                store_relaxed(&team.halted, 1)
    finally:
        if not done:
            store_relaxed(&team.halted, 1)
        with nogil:
            pthread_join(thread, NULL)
        PyThread_free_lock(watched.done)
