"""Loads the one build of the kernel that suits this processor. _kernel.pyi has its interface."""

import os

from solver._cpu import HAS_AVX2

if HAS_AVX2 and os.environ.get("TTT_SOLVER_CPU") != "portable":
    from solver._kernel_avx2 import *  # noqa: F403
else:
    from solver._kernel_portable import *  # noqa: F403
