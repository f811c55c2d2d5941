"""The errors that bad input raises."""


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message names the cause."""

    __module__ = "solver"


class PositionError(InputError):
    """A position cannot be read, or cannot arise in a game. The message names the cause."""

    __module__ = "solver"


class MoveError(InputError):
    """A move cannot be read, or is not legal. The message names the cause."""

    __module__ = "solver"


class ProofError(InputError):
    """A file does not prove what it claims, or is not usable saved work. The message says why."""

    __module__ = "solver"


class RecordError(InputError):
    """A game record cannot be read. The message names the line, the move and the cause."""

    __module__ = "solver"


def quoted(value: object) -> str:
    """A user's input as a message shows it: on one line, short, and free of control characters."""
    text = repr(value) if isinstance(value, str) else " ".join(repr(value).split())
    return text if len(text) <= 40 else text[:37] + "..."
