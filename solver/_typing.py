"""Names for annotations. They are loaded on first use, since `typing` is slow to import."""

from typing import Literal, TypeAlias

Value: TypeAlias = Literal["win", "draw", "loss"] | None
