"""A Gymnasium environment for any game against any player. It needs the `gym` extra.

gymnasium.make("solver.gym:TicTacToe-v0", game="qubic", opponent="level3")
gymnasium.make_vec("solver.gym:TicTacToe-v0", num_envs=1024, game="ultimate")
"""

from __future__ import annotations

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from solver import (
    UNKNOWN,
    Boards,
    InputError,
    Player,
    Policy,
    Position,
    chances_of,
    draw,
    game_named,
    player,
)

__all__ = ["TicTacToeEnv", "TicTacToeVectorEnv"]

Planes: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_OPPONENT_NODES = 10_000  # a limit in nodes, since under a clock a seed would not repeat a game
_SIDES = {"X": (1,), "O": (-1,), "random": (1, -1)}
_NO_MOVE = -1
_RENDER_MODES = ["ansi", "rgb_array"]
_CELL_PIXELS, _MARGIN_PIXELS = 32, 8  # a picture's sides are multiples of 16, which suits video
_COLOURS = np.array(
    # The grid, a cell, a cell that may be played, X, and O.
    [(70, 70, 80), (225, 225, 228), (255, 255, 255), (0, 114, 178), (213, 94, 0)],
    np.uint8,
)


class TicTacToeVectorEnv(VectorEnv[Planes, ArrayLike, NDArray[Any]]):
    """`num_envs` games on one `Boards`. A game that has ended starts again at the next step.

    opponent: a player's name, or any policy that `solver.grade` takes, with its `batched`.
    side:     the agent's: "X", who starts, "O", or "random" for each game anew.
    """

    metadata = {  # noqa: RUF012
        "render_modes": _RENDER_MODES,
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        game: str = "classic",
        opponent: str | Policy = "random",
        *,
        batched: bool = False,
        side: str = "random",
        render_mode: str | None = None,
    ) -> None:
        if side not in _SIDES:
            raise InputError(f'side must be "X", "O" or "random", not {side!r}')
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"render_mode is None or one of {_RENDER_MODES}, not {render_mode!r}")
        self.boards = Boards(game, num_envs)
        self.num_envs, self.render_mode = len(self.boards), render_mode
        if not self.num_envs:
            raise InputError("num_envs must be 1 or more")
        if isinstance(opponent, str):
            opponent = player(opponent, nodes=_OPPONENT_NODES)
        self._opponent, self._chances_in = opponent, chances_of(opponent, batched)
        self._choice_of_sides = _SIDES[side]
        self._sides = np.ones(self.num_envs, np.int8)
        self._over = np.ones(self.num_envs, bool)

        planes, cells = self._planes().shape[1:]
        self.single_observation_space = Box(0, 1, (planes, cells), np.int8)
        self.single_action_space = Discrete(cells)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        return self._start(seed is not None, options)

    def step(self, actions: ArrayLike) -> tuple[Planes, NDArray[np.float32], Flags, Flags, Info]:
        """Play each action and the opponent's reply. An illegal action loses its game."""
        starting = self._over
        illegal = ~starting & ~self.boards.allows(actions)
        cells = np.asarray(actions).astype(np.int64)  # an unsigned type could not hold _NO_MOVE
        boards = self.boards.play(np.where(starting | illegal, _NO_MOVE, cells)).restarted(starting)
        sides = self._sides.copy()
        sides[starting] = self.np_random.choice(self._choice_of_sides, starting.sum())
        boards = self._after_replies(boards, (boards.to_move != sides) & boards.legal.any(axis=1))

        ended = boards.outcome != UNKNOWN
        rewards = np.where(illegal, -1, boards.outcome * sides * ended).astype(np.float32)
        self.boards, self._sides, self._over = boards, sides, ended | illegal
        info = {"action_mask": self.action_masks().view(np.int8), "illegal": illegal}
        info |= {f"_{key}": np.ones(self.num_envs, bool) for key in info}  # which rows have it
        return self._planes(), rewards, self._over.copy(), np.zeros(self.num_envs, bool), info

    def action_masks(self) -> Flags:
        """The legal actions. A game that has ended ignores its action, so there all are."""
        return self.boards.legal | self._over[:, None]

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode == "rgb_array":
            return tuple(_pictures(self.boards))
        return tuple(map(draw, self.boards)) if self.render_mode else None

    def _start(self, seeded: bool, options: Info | None) -> tuple[Planes, Info]:
        if options:
            raise InputError(f"reset takes no options, but got {options!r}")
        if seeded and isinstance(self._opponent, Player):
            self._opponent.forget()
        self._over = np.ones(self.num_envs, bool)
        planes, *_, info = self.step(_NO_MOVE)
        return planes, info

    def _after_replies(self, boards: Boards, waiting: Flags) -> Boards:
        totals = self._chances_in(boards[waiting]).cumsum(axis=1)
        lots = self.np_random.random((len(totals), 1)) * totals[:, -1:]
        replies = np.full(self.num_envs, _NO_MOVE)
        replies[waiting] = (totals > lots).argmax(axis=1)
        return boards.play(replies)

    def _planes(self) -> Planes:
        boards, sides = self.boards, self._sides[:, None]
        planes = [boards.cells == sides, boards.cells == -sides, boards.legal]
        if count := boards.owners.shape[1]:
            owners = boards.owners.repeat(boards.cells.shape[1] // count, axis=1)
            planes += [owners == sides, owners == -sides]
        return np.stack(planes, axis=1).view(np.int8)


class TicTacToeEnv(gymnasium.Env[Planes, int | np.integer[Any]]):
    """One game. It takes the arguments of `TicTacToeVectorEnv`."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str = "classic",
        opponent: str | Policy = "random",
        *,
        batched: bool = False,
        side: str = "random",
        render_mode: str | None = None,
    ) -> None:
        self._games = TicTacToeVectorEnv(
            1, game, opponent, batched=batched, side=side, render_mode=render_mode
        )
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space
        self.render_mode = render_mode

    @property
    def position(self) -> Position:
        return self._games.boards[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        self._games.np_random = self.np_random
        planes, info = self._games._start(seed is not None, options)
        return planes[0], _first(info)

    def step(self, action: int | np.integer[Any]) -> tuple[Planes, float, bool, bool, Info]:
        """Play the action and the opponent's reply. An illegal action loses the game."""
        if self._games._over[0]:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset()")
        planes, rewards, over, _, info = self._games.step(action)
        return planes[0], float(rewards[0]), bool(over[0]), False, _first(info)

    def action_masks(self) -> Flags:
        mask: Flags = self._games.action_masks()[0]
        return mask

    def render(self) -> Any:
        frames = self._games.render()
        return frames and frames[0]


def _pictures(boards: Boards) -> NDArray[np.uint8]:
    """By board, row, column and colour. Floors stand side by side, and ultimate's boards 3 by 3."""
    y, x = np.abs(np.mgrid[-1 : 1 : _CELL_PIXELS * 1j, -1 : 1 : _CELL_PIXELS * 1j])
    cell = np.maximum(x, y) < 1
    cross, ring = (abs(x - y) < 0.16) & (x + y < 1.2), abs(np.hypot(x, y) - 0.55) < 0.11
    tiles = np.array([cell, 2 * cell, np.where(cross, 3, cell), np.where(ring, 4, cell)], np.uint8)
    kinds = np.select([boards.legal, boards.cells == 1, boards.cells == -1], [1, 2, 3])

    def joined(parts: NDArray[np.uint8], rows: int, columns: int) -> NDArray[np.uint8]:
        height, width = parts.shape[-2:]
        table = parts.reshape(-1, rows, columns, height, width).swapaxes(2, 3)
        return table.reshape(-1, rows * height, columns * width)

    game, margin = game_named(boards.game), (_MARGIN_PIXELS, _MARGIN_PIXELS)
    grids = np.pad(joined(tiles[kinds], game.rows, game.columns), [(0, 0), margin, margin])
    return _COLOURS[joined(grids, *((3, 3) if game.has_boards else (1, game.grids)))]


def _first(info: Info) -> Info:
    return {"action_mask": info["action_mask"][0], "illegal": bool(info["illegal"][0])}


gymnasium.register(
    "TicTacToe-v0",
    entry_point=f"{__name__}:TicTacToeEnv",
    vector_entry_point=f"{__name__}:TicTacToeVectorEnv",
    # Without Gymnasium's own wrappers, which would hide `action_masks`. `step` checks the order.
    order_enforce=False,
    disable_env_checker=True,
)
