"""`python -m tools.native.js` builds the npm package in build/js."""

import base64
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import zopfli.gzip

from solver._games import FLAT_WORDS, LISTED
from solver.web import limits, schemas
from tools.native import compiler, shipped

# The second is loaded only to search a wide board, so that the other games download less.
KERNELS = {Path("build/kernel.wasm"): ["-DHAS_WIDE_SEARCHES=0"], Path("build/wide.wasm"): []}
BUNDLER = ["node", str(Path("js/node_modules/rolldown/bin/cli.mjs").absolute()), "--logLevel=warn"]
STACK_BYTES = 2 << 20
# The keywords of JSON Schema that js/src/fields.js checks, and those that only document a field.
CHECKED = {"anyOf", "type", "enum", "items", "minimum", "maximum", "default", "x-must-be"}
DOCUMENTING = {"title", "description", "examples", "additionalProperties"}


def compile_kernel(output: Path) -> None:
    compiler.run(
        compiler.ZIG,
        ["cc", "-target", "wasm32-wasi", "-msimd128", "-mexec-model=reactor", "-s"],
        [*compiler.FLAGS, *KERNELS[output]],
        [f"-I{compiler.GENERATED}", f"-I{compiler.portable_headers()}"],
        ["-Wl,--export=malloc,--export=free", f"-Wl,-z,stack-size={STACK_BYTES}"],
        ["csrc/library/wasm_exports.c", "-o", output],
    )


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


def constants(**values: object) -> str:
    return "".join(f"export const {name} = {json.dumps(it)};\n" for name, it in values.items())


def request_list() -> str:
    """The server's checks of each request, so that the package makes the same."""
    routes = {}
    for route, model in schemas.REQUESTS.items():
        fields = model.model_json_schema()["properties"]
        routes[route] = {name: checked_part(schema) for name, schema in fields.items()}
    return constants(REQUESTS=routes, DEFAULT_SECONDS=limits.DEFAULT_SECONDS)


def packed_files() -> dict[str, bytes]:
    """The WebAssembly, books and networks by name, gzipped. Zopfli packs tighter than zlib."""
    contents = {path.name: path.read_bytes() for path in KERNELS} | shipped.data_files()
    return {name: zopfli.gzip.compress(content) for name, content in contents.items()}


def write_data_modules(folder: Path) -> str:
    """Returns their list. A bundler finds a module only by an import that spells out its name."""
    (folder / "data").mkdir()
    rows = []
    for name, content in packed_files().items():
        # A dot in a module's name would make some tools take it for another kind of file.
        module = f"data/{name.replace('.', '-')}.js"
        (folder / module).write_text(f'export default "{base64.b64encode(content).decode()}";\n')
        rows.append(f'  "{name}": () => import("./{module}"),\n')
    return f"export const MODULES = {{\n{''.join(rows)}}};\n"


def assemble() -> None:
    """All but the compiling."""
    folder = compiler.fresh_folder("build/js")
    for source in [
        *Path("js/src").glob("*.js"),
        *Path("js/src").glob("*types.d.ts"),
        Path("LICENSE"),
    ]:
        shutil.copy(source, folder)
    shutil.copytree("solver/web/static/js/board", folder / "board")
    shutil.copy("docs/javascript.md", folder / "README.md")
    (folder / "requests.js").write_text(request_list())
    bundling = [*BUNDLER, "worker.js", "--format", "iife", "--minify", "--file", "worker.js"]
    subprocess.run(bundling, cwd=folder, check=True)
    built = constants(
        WORKER_SOURCE=(folder / "worker.js").read_text("utf-8"),
        GAMES=[game.to_dict() for game in LISTED],
        FLAT_WORDS=FLAT_WORDS,
    )
    (folder / "worker.js").unlink()
    (folder / "built.js").write_text(built + write_data_modules(folder))
    package = json.loads(Path("js/src/package.json").read_text()) | {"version": shipped.VERSION}
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n")
    print(f"Built {folder}")


if __name__ == "__main__":
    compiler.translate("csrc/library/wasm.pyx", "wasm")
    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_kernel, KERNELS))
    assemble()
