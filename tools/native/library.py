"""`python -m tools.native.library [FOLDER]` builds ttt.h, libttt.a and libttt.so.

CC, CFLAGS and AR choose the tools, so it can also cross-compile.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.native import compiler, shipped

CC = [*shlex.split(os.environ.get("CC", "cc")), *compiler.FLAGS]
CC += ["-fPIC", "-fvisibility=hidden", *shlex.split(os.environ.get("CFLAGS", ""))]
AR = shlex.split(os.environ.get("AR", "ar"))


def embedding_source() -> str:
    lines, rows = ['#include "library/path.h"'], []
    for number, (name, content) in enumerate(shipped.data_files().items()):
        text = "".join(f"\\{byte:o}" for byte in content)
        lines.append(f'static const char file{number}[] __attribute__((aligned(64))) = "{text}";')
        rows.append(f'{{"{name}", file{number}, {len(content)}}},')
    return "\n".join([*lines, "const Embedded ttt_embedded[] = {", *rows, "{0}};\n"])


def compile_objects(scratch: Path, machine: str) -> list[Path]:
    compiler.translate("csrc/library/ttt.pyx", "ttt")
    includes = [f"-I{compiler.GENERATED}", f"-I{compiler.portable_headers()}"]
    paths = compiler.cpu_paths(machine)
    (scratch / "data.c").write_text(embedding_source())
    jobs = {
        path: [
            "csrc/library/path.c",
            *includes,
            *compiler.CPU_FLAGS[path],
            f"-DTTT_PATH=ttt_path_{path}",
            f"-D__pyx_module_is_main_ttt=ttt_unused_{path}",  # Cython's one global variable
        ]
        for path in paths
    }
    jobs["data"] = [str(scratch / "data.c")]
    jobs["dispatch"] = [
        "csrc/library/dispatch.c",
        f'-DTTT_VERSION="{shipped.VERSION}"',
        "-DTTT_PATHS=" + ",".join(f"&ttt_path_{path}" for path in paths),
    ]

    def compile_job(name: str) -> Path:
        compiler.run(CC, "-c", jobs[name], "-o", scratch / f"{name}.o")
        return scratch / f"{name}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_job, jobs))


def build(destination: str = "build/library") -> None:
    machine = subprocess.check_output([*CC, "-dumpmachine"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        objects = compile_objects(Path(scratch), machine)
        folder = compiler.fresh_folder(destination)
        compiler.run(AR, "rcs", folder / "libttt.a", objects)
        compiler.run(CC, "-shared", objects, "-lm", "-pthread", "-o", folder / "libttt.so")
    shutil.copy("csrc/library/ttt.h", folder)
    print(f"Built {folder}")


if __name__ == "__main__":
    build(*sys.argv[1:2])
