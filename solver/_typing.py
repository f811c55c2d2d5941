"""Names for annotations. They are loaded on first use, since their modules are slow to import."""

from threading import Event as Event
from typing import Literal, TypeAlias

Value: TypeAlias = Literal["win", "draw", "loss"] | None
