# The kernel is one translation unit, so that the compiler can inline the rules into each search.
# Each file uses only those above it.

cimport cython

cdef double TUNE[64]

include "types.pxi"

include "games/grid.pxi"
include "games/classic.pxi"
include "games/cube.pxi"
include "games/floors.pxi"
include "games/qubic.pxi"
include "games/patterns.pxi"
include "games/ultimate.pxi"
include "games/dispatch.pxi"

include "search/network.pxi"
include "search/table.pxi"
include "search/worker.pxi"
include "search/textbook.pxi"
include "search/exact.pxi"
include "search/threats.pxi"
include "search/evaluation.pxi"
include "search/estimate.pxi"
include "search/proof_nodes.pxi"
include "search/proof_qubic.pxi"
include "search/proof.pxi"

include "driver/rules.pxi"
include "driver/position.pxi"
include "driver/book.pxi"
include "driver/rounds.pxi"
include "driver/task.pxi"
include "driver/report.pxi"
include "driver/strategy.pxi"

include "api/state.pxi"
include "api/watch.pxi"
include "api/rows.pxi"
include "api/searcher.pxi"

CPU_PATH = CPU_PATH_NAME.decode()

build_square_tables()


def tune(values):
    for index, value in values.items():
        TUNE[index] = value
    build_proof_tables()
    return [TUNE[index] for index in range(64)]


tune({
    1: 2, 3: 1.5, 4: 1.43, 5: 1, 6: 8, 7: 0.2, 8: 1, 9: 200,
    10: 60, 11: 60, 12: 0, 13: 40, 14: 0.1, 15: 0, 16: 1, 17: 0.5, 18: 0, 19: 16,
    20: 0.51, 21: 0, 22: 0, 57: 0.7, 23: 0.23, 24: 0.0, 25: 0.5, 26: 16, 27: 0.25, 28: 42,
    35: 4.0, 30: 0.17, 31: 0.7, 32: 0.02, 33: 0.7, 41: 240.0, 37: 20.0, 40: 30.0, 36: 20.0, 38: 10.0, 39: 3.0, 0: 3.0, 2: 2.0,
    55: 0.29, 42: 40, 43: 5, 44: 30, 45: 6, 46: 25, 47: 0, 48: 0, 49: 0, 50: 0, 51: 99, 52: 0, 53: 0, 54: 0,
})
