"""A game's symmetries, as functions on its marks."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from solver import _kernel


@cache
def turns_of(game: int) -> list[tuple[Callable[[bytes], tuple[int, ...]], tuple[int, ...]]]:
    """For each symmetry, a function that moves the marks, and the image of each cell."""
    return [
        (itemgetter(*map(image.index, range(len(image)))), image)
        for image in _kernel.symmetries(game)
    ]
