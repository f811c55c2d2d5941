"""docs/bots.md, from its first file to its last command."""

import doctest
import os
import re
import shlex
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")


def test_the_page_for_a_bots_author(ttt, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for name, source in re.findall(r"as `(\w+\.py)`:\n\n```python\n(.*?)```", PAGE, re.S):
        (tmp_path / name).write_text(source)
    examples = re.findall(r"^\$ ttt-solve (.*?)\n(.*?)(?=^\$ |^```)", PAGE, re.M | re.S)
    assert len(examples) == 6
    for command, shown in examples:
        patience = ["--margin", "30"] if command.startswith("match") else []  # for a busy machine
        done = ttt(*shlex.split(command), *patience, cwd=tmp_path)
        printed = done.stderr + done.stdout
        assert done.returncode == 0, printed
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
    assert len((tmp_path / "plies.csv").read_text().splitlines()) == 1 + 40
