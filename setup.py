"""Builds the kernel once for each CPU path, and the proof checker.

TTT_SOLVER_WHEEL may name the platform tag of a wheel to build for, on any machine.
"""

import os
import sys
import sysconfig

from Cython.Build import cythonize
from setuptools import Extension, setup

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
from tools.native import compiler, zig_build

PLATFORM = os.environ.get("TTT_SOLVER_WHEEL") or sysconfig.get_platform().replace("-", "_")
WITH_ZIG = "TTT_SOLVER_WHEEL" in os.environ or PLATFORM.startswith("win")
# -g1 is enough for a profiler; Python's own -g makes the build much slower.
THREADS, DEBUG = ([], []) if WITH_ZIG else (["-pthread"], ["-g1"])


def extension(name: str, source: str, flags: list[str]) -> Extension:
    flags = [*compiler.FLAGS, *THREADS, *DEBUG, *flags]
    return Extension(f"solver.{name}", [source], extra_compile_args=flags, extra_link_args=THREADS)


def kernel(path: str) -> Extension:
    translated = compiler.translate("csrc/python/kernel.pyx", "solver._kernel")
    # Each path needs a source file of its own, or they would share one object file.
    wrapper = compiler.GENERATED / f"kernel_{path}.c"
    wrapper.write_text(f'#include "{translated.relative_to(compiler.GENERATED).as_posix()}"\n')
    renaming = f"-DPyInit__kernel=PyInit__kernel_{path}"
    return extension(f"_kernel_{path}", str(wrapper), [renaming, *compiler.CPU_FLAGS[path]])


# The kernel goes first: Cython looks for every included file on the path of its first call.
kernels = [kernel(path) for path in compiler.cpu_paths(PLATFORM)]
(checker,) = cythonize(
    [Extension("solver._checker", ["checker/checker.pyx"])], build_dir=str(compiler.GENERATED)
)
options: dict[str, dict[str, object]] = {"build_ext": {"parallel": os.cpu_count()}}
if WITH_ZIG:
    options["build"] = {"build_base": f"build/{PLATFORM}"}
    options["bdist_wheel"] = {"plat_name": PLATFORM, "py_limited_api": "cp311"}
setup(
    ext_modules=[
        *kernels,
        extension("_checker", checker.sources[0], []),
        extension("_cpu", "csrc/python/cpu.c", []),
    ],
    cmdclass={"build_ext": zig_build.command_for(PLATFORM)} if WITH_ZIG else {},
    options=options,
)
