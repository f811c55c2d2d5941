"""`python -m tools.native.js` builds the npm package in build/js."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from tools.native import compiler, shipped

STACK_BYTES = 1 << 20


def compile_kernel(output: Path) -> None:
    compiler.translate("csrc/library/wasm.pyx", "wasm")
    compiler.run(
        compiler.ZIG,
        ["cc", "-target", "wasm32-wasi", "-msimd128", "-mexec-model=reactor", "-s"],
        compiler.FLAGS,
        [f"-I{compiler.GENERATED}", f"-I{compiler.portable_headers()}"],
        ["-Wl,--export=malloc,--export=free", f"-Wl,-z,stack-size={STACK_BYTES}"],
        ["csrc/library/wasm_exports.c", "-o", output],
    )


def file_list(contents: dict[str, bytes]) -> str:
    """Bundlers find a file only by a `new URL` that spells out its name."""
    rows = []
    for name, content in contents.items():
        digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
        url = f'new URL("./{name}", import.meta.url)'
        rows.append(f'  "{name}": {{ url: {url}, integrity: "sha256-{digest}" }},\n')
    return f"export const FILES = {{\n{''.join(rows)}}};\n"


def build() -> None:
    folder = compiler.fresh_folder("build/js")
    compile_kernel(folder / "kernel.wasm")
    (folder / "kernel.wasm").chmod(0o644)
    contents = {"kernel.wasm": (folder / "kernel.wasm").read_bytes(), **shipped.data_files()}
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    for source in [*Path("js/src").glob("*.js"), Path("js/src/types.d.ts"), Path("LICENSE")]:
        shutil.copy(source, folder)
    shutil.copy("docs/javascript.md", folder / "README.md")
    (folder / "files.js").write_text(file_list(contents))
    package = json.loads(Path("js/src/package.json").read_text()) | {"version": shipped.VERSION}
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n")
    print(f"Built {folder}")


if __name__ == "__main__":
    build()
