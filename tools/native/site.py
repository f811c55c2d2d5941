"""`python -m tools.native.site` puts the page and the npm package together in build/site."""

import hashlib
import shutil
from pathlib import Path

from tools.native import compiler, js

PAGE = Path("solver/web/static")


def bundle_scripts(output: Path) -> None:
    """A few small files, in place of some fifty with their comments."""
    sources = compiler.fresh_folder("build/site-scripts")
    shutil.copytree(PAGE / "js", sources, dirs_exist_ok=True)
    shutil.copytree("build/js", sources / "solver")
    shutil.copy("js/site/backend.js", sources)
    shutil.copy("js/site/packed.js", sources / "solver")
    entries = [f"--input={sources / name}" for name in ("main.js", "theme.js")]
    compiler.run(js.BUNDLER, entries, ["--minify", "--dir", output])
    shutil.copy(sources / "loading.js", output)


def digest(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


def build() -> None:
    site = compiler.fresh_folder("build/site")
    static = site / "static"
    shutil.copytree(PAGE, static, ignore=shutil.ignore_patterns("*.html", "js"))
    bundle_scripts(static / "js")
    (static / "data").mkdir()
    for name, content in js.packed_files().items():
        # A host might unzip a name that ends in .gz on the way.
        (static / "data" / f"{name}.packed").write_bytes(content)
    # With the content in the folder's name, no cache can mix the files of two versions.
    hashed = static.rename(site / f"static-{digest(static)}").name
    for page in (PAGE / "index.html", Path("js/site/404.html")):
        text = page.read_text("utf-8").replace('"static/', f'"{hashed}/')
        (site / page.name).write_text(text, "utf-8")
    print(f"Built {site}")


if __name__ == "__main__":
    build()
