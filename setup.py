"""Builds the kernel once for each CPU path, and the proof checker."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup

BUILD = Path("build/cython")
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vnni"]
CPU_FLAGS = {"portable": [], "avx2": AVX2, "avx512": AVX512}
# Fused multiply-add would round proof numbers differently on each path, and so change the answers.
FLAGS = ["-O3", "-ffp-contract=off", "-fno-strict-aliasing", "-fno-math-errno", "-pthread"]
FLAGS += ["-g1"]  # enough for a profiler; Python's own -g makes the build much slower
FLAGS += ["-Wno-unused-function"]  # Cython writes converters for structs that never need them
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def kernels() -> list[Extension]:
    # A nogil function without `noexcept` is seven times slower, and Cython only hints at it.
    Errors.performance_hint = lambda position, message, _: Errors.error(position, message)
    (kernel,) = cythonize(
        [Extension("solver._kernel", ["csrc/python/kernel.pyx"])],
        build_dir=str(BUILD),
        compiler_directives=DIRECTIVES,
    )
    is_x86 = sysconfig.get_platform().endswith(("x86_64", "universal2"))
    extensions = []
    wanted = os.environ.get("TTT_SOLVER_KERNELS", "").split() or CPU_FLAGS  # for .ci/sanitize
    for path in wanted if is_x86 else ["portable"]:
        # Each path needs a source file of its own, or they would share one object file.
        wrapper = BUILD / f"kernel_{path}.c"
        wrapper.write_text(f'#include "{Path(kernel.sources[0]).relative_to(BUILD)}"\n')
        extensions.append(
            Extension(
                f"solver._kernel_{path}",
                [str(wrapper)],
                include_dirs=["csrc"],
                define_macros=[("PyInit__kernel", f"PyInit__kernel_{path}")],
                extra_compile_args=FLAGS + CPU_FLAGS[path],
                extra_link_args=["-pthread"],
            )
        )
    return extensions


checker = cythonize([Extension("solver._checker", ["checker/checker.pyx"])], build_dir=str(BUILD))
setup(
    ext_modules=[*kernels(), *checker, Extension("solver._cpu", ["csrc/python/cpu.c"])],
    options={"build_ext": {"parallel": os.cpu_count()}},
)
