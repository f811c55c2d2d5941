"""Names for annotations. They are loaded on first use, since their modules are slow to import."""

from collections.abc import Mapping, Sequence
from threading import Event as Event
from typing import Literal, SupportsIndex, TypeAlias

Value: TypeAlias = Literal["win", "draw", "loss"] | None
Side: TypeAlias = Literal["X", "O"]
Outcome: TypeAlias = Literal["X", "O", "draw"] | None
Marks: TypeAlias = str | Mapping[str, object] | None
MoveLike: TypeAlias = str | SupportsIndex | Sequence[int]
