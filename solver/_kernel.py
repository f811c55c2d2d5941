"""Loads the best kernel that was built and suits this processor. _kernel.pyi has its interface."""

from solver._cpu import LEVEL as _LEVEL

for _path in ("portable", "avx2", "avx512")[_LEVEL::-1]:
    try:
        _built = __import__(f"solver._kernel_{_path}", fromlist=["*"])
    except ModuleNotFoundError:
        if _path == "portable":
            raise
    else:
        globals().update({name: value for name, value in vars(_built).items() if name[0] != "_"})
        break
