"""Loads the one build of the kernel that suits this processor. _kernel.pyi has its interface."""

import os

from solver._cpu import HAS_AVX2, HAS_AVX512

_wanted = os.environ.get("TTT_SOLVER_CPU")
if not HAS_AVX2 or _wanted == "portable":
    from solver._kernel_portable import *  # noqa: F403
elif not HAS_AVX512 or _wanted == "avx2":
    from solver._kernel_avx2 import *  # noqa: F403
else:
    from solver._kernel_avx512 import *  # noqa: F403
