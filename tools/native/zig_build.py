"""Compiles the extension modules with Zig's C compiler, which PyPI has for every system.

That serves Windows, which has no compiler of its own, and the wheels for other platforms. Both use
the stable ABI, so that neither needs the headers or libraries of the Python that will load them.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from setuptools import Extension
from setuptools.command.build_ext import build_ext

from tools.native import compiler

STABLE_ABI = ["-DPy_LIMITED_API=0x030B0000"]


class Target(NamedTuple):
    triple: str
    suffix: str
    flags: tuple[str, ...] = ()


# By the platform tag of a wheel.
TARGETS = {
    "manylinux2014_x86_64": Target("x86_64-linux-gnu.2.17", ".abi3.so"),
    "manylinux2014_aarch64": Target("aarch64-linux-gnu.2.17", ".abi3.so"),
    "win_amd64": Target("x86_64-windows-gnu", ".pyd"),
    "win_arm64": Target("aarch64-windows-gnu", ".pyd"),
    "macosx_11_0_arm64": Target(
        "aarch64-macos.11.0", ".abi3.so", ("-mcpu=apple_m1", "-Wl,-undefined,dynamic_lookup")
    ),
}


def import_library(headers: Path, triple: str) -> Path:
    """Tells the linker that all that Python's headers declare is in python3.dll."""
    text = " ".join(header.read_text("utf-8") for header in headers.glob("*.h"))
    functions = re.findall(r"PyAPI_FUNC\([^)]*\)\s*(?:_Py_NO_RETURN\s+)?(\w+)", text)
    data = re.findall(r"PyAPI_DATA\([^)]*\)\s*(\w+)", text)
    exports = sorted({*functions, *[f"{name} DATA" for name in data]})
    definition, library = headers / "python3.def", headers / "python3.lib"
    definition.write_text("\n".join(["LIBRARY python3.dll", "EXPORTS", *exports, ""]))
    machine = "i386:x86-64" if triple.startswith("x86_64") else "arm64"
    compiler.run(compiler.ZIG, "dlltool", "-m", machine, "-d", definition, "-l", library)
    return library


def command_for(platform: str) -> type[build_ext]:
    target = TARGETS[platform]

    class ZigBuild(build_ext):
        def get_ext_filename(self, fullname: str) -> str:
            return os.path.join(*fullname.split(".")) + target.suffix

        def run(self) -> None:
            headers = compiler.portable_headers()
            self.shared = [*target.flags, *STABLE_ABI, f"-I{headers}"]
            if "windows" in target.triple:
                self.shared.append(str(import_library(headers, target.triple)))
            super().run()

        def build_extension(self, ext: Extension) -> None:
            built = Path(self.build_temp, self.get_ext_filename(ext.name))
            destination = Path(self.get_ext_fullpath(ext.name))
            for path in (built, destination):
                path.parent.mkdir(parents=True, exist_ok=True)
            cc = [*compiler.ZIG, "cc", "-target", target.triple, "-shared", "-s", "-w"]
            sources = map(str, ext.sources)
            compiler.run(cc, ext.extra_compile_args, sources, self.shared, "-o", built)
            built.replace(destination)  # without the files that the linker leaves beside it

    return ZigBuild
