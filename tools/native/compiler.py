"""The flags and steps that every build of the kernel shares."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors

from tools.native import cases

GENERATED = Path("build/cython")
ZIG = [sys.executable, "-m", "ziglang"]

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vnni"]
CPU_FLAGS = {"portable": [], "avx2": AVX2, "avx512": AVX512}
# Fused multiply-add would round proof numbers differently on each path, and so change the answers.
FLAGS = ["-O3", "-ffp-contract=off", "-fno-strict-aliasing", "-fno-math-errno", "-fwrapv"]
FLAGS += ["-UNDEBUG" if os.environ.get("TTT_SOLVER_DEBUG") else "-DNDEBUG", "-Icsrc"]
FLAGS += ["-Wno-psabi"]  # only inline functions pass vectors
FLAGS += ["-Wno-unused-function"]  # Cython writes converters for structs that never need them
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def translate(source: str, module: str) -> Path:
    """Turn a face of the engine into C, unless that is up to date."""
    from setuptools import Extension

    # A nogil function without `noexcept` is seven times slower, and Cython only hints at it.
    Errors.performance_hint = lambda position, message, _: Errors.error(position, message)
    cases.write_dispatchers(GENERATED / "cases")
    (translated,) = cythonize(
        [Extension(module, [source])],
        include_path=[str(GENERATED)],
        emit_linenums=True,  # so that a failed assertion and a profiler name the Cython line
        build_dir=str(GENERATED),
        compiler_directives=DIRECTIVES,
        quiet=True,
    )
    return Path(translated.sources[0])


def cpu_paths(platform: str) -> list[str]:
    """The builds of the kernel for a platform, or those that TTT_SOLVER_KERNELS names."""
    if not any(name in platform.lower() for name in ("x86_64", "amd64", "universal2")):
        return ["portable"]
    named = os.environ.get("TTT_SOLVER_KERNELS", "").split() or list(CPU_FLAGS)
    return [native_path() if name == "native" else name for name in named]


def native_path() -> str:
    """The fastest that this processor can run. Each flag, such as -mbmi2, has a macro: __BMI2__."""
    macros = subprocess.check_output(["cc", "-march=native", "-dM", "-E", "-"], input="", text=True)
    return next(
        path
        for path, flags in reversed(CPU_FLAGS.items())
        if all(f"__{flag.removeprefix('-m').upper()}__" in macros for flag in flags)
    )


def portable_headers() -> Path:
    """This Python's headers, with a configuration that suits any system. They are enough for the
    stable ABI, and for a face that never calls Python."""
    folder = GENERATED / "python-headers"
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    shutil.copy("csrc/platform/pyconfig.h", folder)
    return folder


def run(*command: str | Path | Iterable[str | Path]) -> None:
    """Run a command whose words may come in lists."""
    words = [[part] if isinstance(part, str | Path) else part for part in command]
    subprocess.run([str(word) for part in words for word in part], check=True)


def fresh_folder(path: str) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    os.makedirs(path)
    return Path(path)
