"""The packed package plays a move under each bundler, with no settings.

Vite is always at hand. `.ci/bundlers` installs the others, and names their folder in TTT_BUNDLERS.
"""

import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from outside.installing import TOOLS, install_in, run
from playwright.sync_api import expect
from web.serving import serving_files

import solver

BUNDLERS = Path(os.environ.get("TTT_BUNDLERS", TOOLS))
GAMES = ("floors", "qubic", "ultimate")  # each has a file of its own
APP = f"""
import "ttt-solver/board";
import {{ load }} from "ttt-solver";

load().then(async (solver) => {{
  const ask = (position) => solver.solve({{ position, nodes: 20000 }});
  const answers = await Promise.all({list(GAMES)}.map(ask));
  const cells = answers.map((answer) => answer.cell).join(" ");
  if (globalThis.document) document.title = cells;
  else console.log(cells);
}});
"""
PAGE = """<!doctype html><link rel="icon" href="data:,">{}
<ttt-board position="X...O...X" side="X" opponent="best" moves="A2"></ttt-board>"""
IMPORT_MAP = """<script type="importmap">{"imports": {
  "ttt-solver": "./node_modules/ttt-solver/index.js",
  "ttt-solver/board": "./node_modules/ttt-solver/board.js"
}}</script>"""
MODULE = '<script type="module" src="./src/index.js"></script>'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = install_in(tmp_path_factory.mktemp("users-app"))  # a name that base64 cannot spell
    (folder / "src").mkdir()
    (folder / "src/index.js").write_text(APP)
    (folder / "index.html").write_text(PAGE.format(MODULE))
    return folder


def bundler(name):
    if "TTT_BUNDLERS" not in os.environ and name != "vite":
        pytest.skip(f".ci/bundlers installs {name}")
    return BUNDLERS / name


def best_cells():
    return " ".join(str(solver.solve(game, nodes=20000).cell) for game in GAMES)


def check_app(chromium, url):
    with chromium.new_context() as context:
        page, errors = context.new_page(), []
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(url)
        expect(page).to_have_title(best_cells())
        expect(page.get_by_role("status")).to_have_text("Your turn, as X.")
        page.locator('[data-move="B1"]').click()
        expect(page.locator('[data-move="C2"]')).to_have_accessible_name(re.compile("O, last move"))
        assert errors == []


def check_output(chromium, project, folder):
    for file in folder.rglob("*.js"):
        assert project.name not in file.read_text("utf-8"), "a path of this machine is baked in"
    with serving_files(folder) as served:
        check_app(chromium, served.url)


def test_node(project):
    assert run(project, "node", "src/index.js").strip() == best_cells()


def test_a_plain_module(project, chromium):
    (project / "plain.html").write_text(PAGE.format(IMPORT_MAP + MODULE))
    with serving_files(project) as served:
        check_app(chromium, f"{served.url}plain.html")


def test_vite_build(project, chromium):
    options = ["--base", "./", "--outDir", "by-vite", "--logLevel", "error"]
    run(project, bundler("vite"), "build", *options)
    check_output(chromium, project, project / "by-vite")


def test_vite_in_development(project, chromium):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    command = [bundler("vite"), "--host", "127.0.0.1", "--port", port]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as vite:
        try:
            plain = (re.sub(r"\x1b\[\d+m", "", line) for line in vite.stdout)
            check_app(chromium, next(line for line in plain if "http://" in line).split()[-1])
        finally:
            vite.kill()


@pytest.mark.parametrize("mode", ["production", "development"])
def test_webpack(project, chromium, mode):
    folder = project / f"by-webpack-{mode}"
    run(project, bundler("webpack"), "--mode", mode, "--output-path", folder)
    (folder / "index.html").write_text(PAGE.format('<script defer src="main.js"></script>'))
    check_output(chromium, project, folder)


@pytest.mark.parametrize("options", [[], ["--format=esm", "--splitting", "--minify"]], ids=str)
def test_esbuild(project, chromium, options):
    folder = project / f"by-esbuild-{len(options)}"
    run(project, bundler("esbuild"), "src/index.js", "--bundle", f"--outdir={folder}", *options)
    kind = 'type="module"' if options else ""
    (folder / "index.html").write_text(PAGE.format(f'<script {kind} src="index.js"></script>'))
    check_output(chromium, project, folder)


def test_esbuild_for_node(project):
    options = ["--bundle", "--platform=node", "--outfile=by-esbuild.cjs"]
    run(project, bundler("esbuild"), "src/index.js", *options)
    assert run(project, "node", "by-esbuild.cjs").strip() == best_cells()
