"""The habits that keep the kernel's source safe to change."""

import re
from pathlib import Path

import pytest

CSRC = Path(__file__).parents[2] / "csrc"
COMMENT_OR_TEXT = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
FAMILIES = "classic|cube|floors|qubic|inrow|wide|ultimate"


@pytest.mark.parametrize(
    ("pattern", "allowed_in"),
    [
        # A wider board changes these numbers, so they may only be given a name.
        (r"(?<!= )\b(64|100|127)\b|\b(64|100|127) *[-+*/%<>&|]", "types.pxi"),
        (r"\b(Game|Flat|Attack|Lines|Threatening) is\b", "nowhere"),
        (rf"\b(board|blank)\.({FAMILIES})\b", rf"games/({FAMILIES})/"),
        (r"\b(known|root)\.(bounds|cell)(\.\w+)?(, [\w.]+)* [-+|]?= ", "driver/known.pxi"),
        # Only Python runs the entry point that gives a global its first value.
        (r"^cdef [^(]* = (?!0\b(?!\.)|False)", "python/|training/"),
        (r"\brange\([^\n]* if [^\n]* else ", "nowhere"),
    ],
)
def test_it_appears_only_where_it_belongs(pattern, allowed_in):
    files = {
        path.relative_to(CSRC).as_posix(): COMMENT_OR_TEXT.sub("", path.read_text("utf-8"))
        for path in CSRC.rglob("*.p[xy][ix]")
    }
    found = [
        f"{name}: {line.strip()}"
        for name, code in files.items()
        for line in code.splitlines()
        if re.search(pattern, line) and not re.match(allowed_in, name)
    ]
    assert len(files) > 50 and not found, "\n".join(found)
