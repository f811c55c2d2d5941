# The kernel is one translation unit, so that the compiler can inline the rules into each search.
# Each file uses only those above it.

cimport cython

include "types.pxi"

include "games/grid.pxi"
include "games/classic.pxi"
include "games/cube.pxi"
include "games/floors.pxi"
include "games/qubic.pxi"
include "games/patterns.pxi"
include "games/ultimate.pxi"
include "games/dispatch.pxi"

include "search/inputs.pxi"
include "search/network.pxi"
include "search/table.pxi"
include "search/worker.pxi"
include "search/textbook.pxi"
include "search/exact.pxi"
include "search/threats.pxi"
include "search/evaluation.pxi"
include "search/corrections.pxi"
include "search/selectivity.pxi"
include "search/estimate.pxi"
include "search/samples.pxi"
include "search/proof_nodes.pxi"
include "search/proof_qubic.pxi"
include "search/guards.pxi"
include "search/proof_ultimate.pxi"
include "search/proof.pxi"

include "driver/rules.pxi"
include "driver/position.pxi"
include "driver/book.pxi"
include "driver/rounds.pxi"
include "driver/growth.pxi"
include "driver/task.pxi"
include "driver/report.pxi"
include "driver/strategy.pxi"

include "api/state.pxi"
include "api/watch.pxi"
include "api/rows.pxi"
include "api/searcher.pxi"
include "api/training.pxi"

CPU_PATH = CPU_PATH_NAME.decode()

build_square_tables()
