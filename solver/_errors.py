"""The errors that bad input raises."""

from collections.abc import Callable


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message names the cause.

    A refused position or move also has the cause as data:

    cause:   a code such as "unknown-sign" or "other-order"; None for other errors.
    detail:  the number that goes with the code, such as the cell of the sign; or None.
    option:  the keyword that would settle how to read the input, such as "marks"; or None.
    choices: the values of that keyword that are worth trying, where they are known.
    """

    __module__ = "solver"

    def __init__(
        self,
        reason: str = "",
        *,
        cause: str | None = None,
        detail: int | None = None,
        option: str | None = None,
        choices: tuple[str, ...] = (),
    ) -> None:
        self._reason = reason
        self.cause, self.detail, self.option, self.choices = cause, detail, option, choices
        super().__init__(self.worded(_as_keyword))

    def worded(self, spell: Callable[[str, str | None], str]) -> str:
        """The message for a program's own users. `spell(option, choice)` writes the way out as
        they would type it, such as "--order rows". The choice may be None."""
        if self.option is None:
            return self._reason
        ways = [spell(self.option, choice) for choice in self.choices or [None]]
        return f"{self._reason}: say what is meant with {' or '.join(ways)}"


def _as_keyword(option: str, choice: str | None) -> str:
    return f'{option}="{choice}"' if choice else f"{option}="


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
