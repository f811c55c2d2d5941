"""The examples in the README and the reference pages are real."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "docs/games.md",
    "docs/cli.md",
    "docs/python.md",
    "docs/table-formats.md",
    "docs/records.md",
    "docs/search.md",
    "docs/teaching.md",
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


def timeless(output):
    """With dots for what changes with the machine or with tuning, as the pages show it."""
    return re.sub(r'(Nodes: ).*|("seconds": )[-+.e\d]+', r"\1\2...", output).strip()


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in PAGES
        for block in blocks(page, "console")
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]
    ],
    ids=lambda example: example.splitlines()[0],
)
def test_command_examples(ttt, tmp_path, example):
    command, _, shown = example.partition("\n")
    program, *args = shlex.split(command)
    assert program == "ttt-solve"
    done = ttt(*args, cwd=tmp_path)
    assert timeless(done.stdout + done.stderr) == shown.strip()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
