# The engine's face for Python. solver/_kernel.pyi documents each name.

include "../engine.pxi"

include "buffers.pxi"
include "builder.pxi"
include "state.pxi"
include "reading.pxi"
include "../games/classic/table.pxi"
include "layout.pxi"
include "../games/ultimate/rows.pxi"
include "../games/wide/rows.pxi"
include "rows.pxi"
include "../games/classic/rows.pxi"
include "searcher.pxi"
include "boards.pxi"
include "trace.pxi"
include "records.pxi"

include "../training/samples.pxi"
include "../training/lines.pxi"
include "../training/face.pxi"
include "../training/wide.pxi"
include "../training/wide_fitting.pxi"

CPU_PATH = CPU_PATH_NAME.decode()
HAS_ASSERTIONS = ASSERTS
