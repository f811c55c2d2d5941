"""The errors that bad input raises."""

from __future__ import annotations

from collections.abc import Callable

from solver import _kernel


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message names the cause.

    A refused position or move also has the cause as data:

    reason:  the message without its last words, which name `option` as a keyword.
    cause:   a code such as "unknown-sign" or "other-order"; None for other errors.
    detail:  the number that goes with the code, such as the cell of the sign; or None.
    option:  the keyword that would settle how to read the input, such as "marks"; or None.
    choices: the values of that keyword that are worth trying, where they are known.
    """

    __module__ = "solver"

    def __init__(
        self,
        reason: str = "",
        cause: str | None = None,
        detail: int | None = None,
        option: str | None = None,
        choices: tuple[str, ...] = (),
    ) -> None:
        self.reason = reason
        self.cause, self.detail, self.option, self.choices = cause, detail, option, choices
        super().__init__(self.worded(_as_keyword))

    def worded(self, spell: Callable[[str, str | None], str]) -> str:
        """The message for a program's own users. `spell(option, choice)` writes the way out as
        they would type it, such as "--order rows". The choice may be None."""
        if self.option is None:
            return self.reason
        ways = [spell(self.option, choice) for choice in self.choices or [None]]
        return f"{self.reason}; say what is meant with {' or '.join(ways)}"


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


def particulars(
    refusal: _kernel.Refused | InputError, before: str = "", after: str = ""
) -> _kernel.Refusal:
    """An error's arguments, for another with the same cause and more words around its reason."""
    if isinstance(refusal, InputError):
        return (
            before + refusal.reason + after,
            *(refusal.cause, refusal.detail, refusal.option, refusal.choices),
        )
    reason, cause, detail, option, choices = refusal.args
    # Only Python knows which characters beyond ASCII can be seen. An escape is long, so only the
    # first unseen one gets it.
    seen = list(reason)
    for count, at in enumerate([at for at, each in enumerate(seen) if not each.isprintable()]):
        seen[at] = "?" if count else ascii(seen[at])[1:-1]
    return before + "".join(seen) + after, cause, detail, option, choices


def quoted(value: object) -> str:
    """A user's input as a message shows it: on one line, short, and free of control characters."""
    text = repr(value) if isinstance(value, str) else " ".join(repr(value).split())
    return text if len(text) <= 40 else text[:37] + "..."
