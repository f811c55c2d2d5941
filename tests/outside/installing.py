"""The npm package, packed and installed as a user would."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "js/node_modules/.bin"


def run(folder, *command, stdin=""):
    options = {"stdout": subprocess.PIPE, "text": True, "timeout": 300, "check": True}
    return subprocess.run(command, cwd=folder, input=stdin, **options).stdout


def install_in(folder):
    (folder / "package.json").write_text('{"type": "module"}')
    tarball = run(folder, "npm", "pack", "--silent", ROOT / "build/js").strip()
    run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", f"./{tarball}")
    return folder
