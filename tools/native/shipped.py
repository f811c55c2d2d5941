"""What the builds without Python take from the package."""

from pathlib import Path

from solver import __version__, _shipped

VERSION = __version__


def data_files() -> dict[str, bytes]:
    """Each book and network by name, checked, as the kernel reads it."""
    return {
        path.name: _shipped.content(path.name) for path in sorted(Path(_shipped.FOLDER).iterdir())
    }
