"""`python -m tools.native.site` puts the page and the npm package together in build/site."""

import json
import shutil

from solver._games import FLAT_WORDS, LISTED
from tools.native import compiler


def build() -> None:
    folder = compiler.fresh_folder("build/site")
    static = folder / "static"
    # The page for a missing address needs to know the site's root, which only its host does.
    shutil.copytree("solver/web/static", static, ignore=shutil.ignore_patterns("404.html"))
    shutil.move(static / "index.html", folder)
    shutil.copy("js/site/backend.js", static / "js")
    unused = shutil.ignore_patterns("*.ts", "*.md", "*.tgz", "package.json")
    shutil.copytree("build/js", static / "js/solver", ignore=unused)
    words = {"GAMES": [game.to_dict() for game in LISTED], "FLAT_WORDS": FLAT_WORDS}
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in words.items()]
    (static / "js/solver/games.js").write_text("".join(lines))
    print(f"Built {folder}")


if __name__ == "__main__":
    build()
