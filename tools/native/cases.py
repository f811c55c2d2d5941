"""Writes the functions that pass a call on to a family's own case.

Cython has no overloading. So a `.cases` file lists prototypes over a fused type, and each becomes
a function that calls `FOLDER_NAME`, where FOLDER is the family's folder in csrc/games, or else
`usual_NAME`. The choice is made at compile time. A family with neither does not compile.
"""

import re
from pathlib import Path

SOURCES = Path("csrc")

PROTOTYPE = re.compile(r"^(\w[\w *]*) (\w+)\(([^)]*)\)", re.MULTILINE)
FUSED_TYPE = re.compile(r"^ctypedef fused (\w+):\n((?: +\w+\n)+)", re.MULTILINE)
DECLARED_TYPE = re.compile(r"^ *(?:cdef struct|ctypedef [\w ]+?) (\w+)(?::| *#| *$)", re.MULTILINE)
DEFINED_FUNCTION = re.compile(r"^cdef [\w *]+ (\w+)\(", re.MULTILINE)


def write_dispatchers(folder: Path) -> None:
    """One `NAME.pxi` in `folder` for each `NAME.cases`."""
    code = "\n".join(path.read_text("utf-8") for path in SOURCES.rglob("*.pxi"))
    defined = set(DEFINED_FUNCTION.findall(code))
    family_of = {
        name: path.parent.name
        for path in SOURCES.glob("games/*/*.pxi")
        for name in DECLARED_TYPE.findall(path.read_text("utf-8"))
    }
    members_of = {name: members.split() for name, members in FUSED_TYPE.findall(code)}

    def dispatcher(returned: str, name: str, parameters: str) -> str:
        fused = next(word for word in re.findall(r"\w+", parameters) if word in members_of)
        arguments = ", ".join(each.split()[-1] for each in parameters.split(",") if each.strip())
        keyword = "" if returned == "void" else "return "
        lines = [f"cdef inline {returned} {name}({parameters}) noexcept nogil:"]
        for member in members_of[fused]:
            own = f"{family_of[member]}_{name}"
            case = own if own in defined else f"usual_{name}"
            test = "if" if len(lines) == 1 else "elif"
            lines += [f"    {test} {fused} is {member}:", f"        {keyword}{case}({arguments})"]
        return "\n".join(lines) + "\n"

    folder.mkdir(parents=True, exist_ok=True)
    for source in SOURCES.rglob("*.cases"):
        prototypes = PROTOTYPE.findall(source.read_text("utf-8"))
        text = "\n\n".join(dispatcher(*prototype) for prototype in prototypes)
        target = folder / f"{source.stem}.pxi"
        # Cython goes by the file's date.
        if not target.exists() or target.read_text("utf-8") != text:
            target.write_text(text, "utf-8")
