"""`python -m tools.native.js` builds the npm package in build/js."""

import base64
import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from solver.web import limits, schemas
from tools.native import compiler, shipped

STACK_BYTES = 1 << 20
# The keywords of JSON Schema that js/src/fields.js checks, and those that only document a field.
CHECKED = {"anyOf", "type", "enum", "items", "minimum", "maximum", "default", "x-must-be"}
DOCUMENTING = {"title", "description", "examples", "additionalProperties"}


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


def checked_part(schema: dict[str, Any]) -> dict[str, Any]:
    unknown = schema.keys() - CHECKED - DOCUMENTING
    if unknown:
        raise ValueError(f"js/src/fields.js cannot check {', '.join(unknown)}")
    part = {key: value for key, value in schema.items() if key in CHECKED}
    if "anyOf" in part:
        part["anyOf"] = [checked_part(branch) for branch in part["anyOf"]]
    if "items" in part:
        part["items"] = checked_part(part["items"])
    return part


def request_list() -> str:
    """The server's checks of each request, so that the package makes the same."""
    routes = {}
    for route, model in schemas.REQUESTS.items():
        fields = model.model_json_schema()["properties"]
        routes[route] = {name: checked_part(schema) for name, schema in fields.items()}
    constants = {"REQUESTS": routes, "DEFAULT_SECONDS": limits.DEFAULT_SECONDS}
    return "".join(f"export const {name} = {json.dumps(it)};\n" for name, it in constants.items())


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
    (folder / "requests.js").write_text(request_list())
    package = json.loads(Path("js/src/package.json").read_text()) | {"version": shipped.VERSION}
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n")
    print(f"Built {folder}")


if __name__ == "__main__":
    build()
