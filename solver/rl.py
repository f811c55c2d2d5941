"""Converters for OpenSpiel and PettingZoo, and an OpenSpiel bot.

In both libraries X is the first player. Only `openspiel_game` and `openspiel_bot` need OpenSpiel
to be installed, and nothing here needs PettingZoo.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import solver
from solver import InputError, Move, MoveError, Player, Position, PositionError, game_named

try:
    import pyspiel
except ImportError:  # an optional extra, which the converters do not need
    pyspiel = None

__all__ = [
    "from_openspiel",
    "from_openspiel_actions",
    "from_pettingzoo",
    "openspiel_bot",
    "openspiel_game",
    "to_openspiel",
    "to_openspiel_actions",
    "to_pettingzoo",
]

_OPENSPIEL_GAMES = {
    "classic": "tic_tac_toe",
    "cube": "gomoku(size=3,dims=3,connect=3)",
    "qubic": "gomoku(size=4,dims=3,connect=4)",
    "ultimate": "ultimate_tic_tac_toe",
}
_GAME_BY_TENSOR_SIZE = {27: "classic", 81: "cube", 192: "qubic", 254: "ultimate"}
_GOMOKU = ("cube", "qubic")  # planes X, O, X to move; the others have empty, O, X
_MNK_DEFAULT_K = 5
_PLAYER, _FORCED_BOARD, _FREE_MOVE = 243, 244, 253  # places in ultimate's tensor
_AGENTS = {"player_1": "X", "player_2": "O", "X": "X", "O": "O"}


def openspiel_game(game: str) -> Any:
    """Load the `pyspiel.Game` that has the rules of classic, cube, qubic, ultimate or RxCkK."""
    _require_openspiel()
    return pyspiel.load_game(_their_name(game))


def from_openspiel(observation: Any, game: str | None = None) -> Position:
    """Read a `pyspiel.State`, or its observation tensor in any shape.

    A tensor of `mnk` does not tell the length of a line, so it needs `game`.
    """
    game = None if game is None else _in_openspiel(game)
    if hasattr(observation, "observation_tensor"):
        ours = _our_name(observation.get_game())
        if game not in (None, ours):
            raise PositionError(f"this state is of {ours}, not {game}")
        game, observation = ours, observation.observation_tensor(0)
    tensor = _bits(observation).ravel()
    hint = "" if game else "; for a tensor of mnk, give its game"
    game = game or _GAME_BY_TENSOR_SIZE.get(tensor.size)
    if game is None:
        raise PositionError(
            f"an observation has 27, 81, 192 or 254 values, not {tensor.size}{hint}"
        )
    size = _FREE_MOVE + 1 if game == "ultimate" else 3 * game_named(game).size
    if tensor.size != size:
        raise PositionError(f"an observation of {game} has {size} values, not {tensor.size}")

    planes = tensor[: 3 * game_named(game).size].reshape(3, -1)
    if game in _GOMOKU:
        x, o, turn = planes
        consistent = turn.min() == turn.max() and not (x & o).any()
    else:
        _, o, x = planes
        consistent = (planes.sum(axis=0) == 1).all()
    forced = np.flatnonzero(tensor[_FORCED_BOARD:_FREE_MOVE] if game == "ultimate" else [])
    if not consistent or len(forced) > 1:
        raise PositionError(f"these values are not an observation of {_their_name(game)}{hint}")
    return _started_by_x(x, o, game, int(forced[0]) if len(forced) else None)


def to_openspiel(position: Position) -> NDArray[np.float32]:
    """Give the flat observation tensor, which is the same for both players."""
    game = _in_openspiel(position.game)
    cells = np.array(position.cells)
    if game in _GOMOKU:
        turn = np.full(len(cells), position.to_move == "X")
        return np.concatenate([cells == "X", cells == "O", turn]).astype(np.float32)
    tensor = np.concatenate([cells == mark for mark in ".OX"]).astype(np.float32)
    if game == "ultimate":
        tensor = np.pad(tensor, (0, _FREE_MOVE + 1 - _PLAYER))
        tensor[_PLAYER] = position.to_move == "O"
        board = position.forced_board
        tensor[_FREE_MOVE if board is None else _FORCED_BOARD + board] = 1
    return tensor


def to_openspiel_actions(position: Position, move: Move | int | str) -> tuple[int, ...]:
    """Give the actions that make a move: one, or board then cell for a free move in ultimate."""
    cell = position.move(move).cell
    if _in_openspiel(position.game) != "ultimate":
        return (cell,)
    return divmod(cell, 9) if position.forced_board is None else (cell % 9,)


def from_openspiel_actions(position: Position, actions: Sequence[int]) -> Move:
    """Give the move that these actions make; the inverse of `to_openspiel_actions`."""
    ultimate = _in_openspiel(position.game) == "ultimate"
    expected = 2 if ultimate and position.forced_board is None else 1
    if len(actions) != expected:
        wanted = "two actions, board then cell" if expected == 2 else "one action"
        raise MoveError(f"a move here takes {wanted}, not {len(actions)}")
    if not ultimate:
        return position.move(actions[0])
    if not all(0 <= action < 9 for action in actions):
        raise MoveError(f"ultimate's actions run from 0 to 8, unlike {list(actions)}")
    board = actions[0] if position.forced_board is None else position.forced_board
    return position.move(board * 9 + actions[-1])


def openspiel_bot(player: str | Player | Callable[[Position], Move | int | str] = "best") -> Any:
    """Make a `pyspiel.Bot` of a player, a player's name, or a function from position to move.

    It plays either side of any game that `openspiel_game` loads.
    """
    _require_openspiel()
    policy: Any = solver.player(player) if isinstance(player, str) else player
    choose = getattr(policy, "choose", policy)

    class SolverBot(pyspiel.Bot):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            # A free move takes two steps, and one search decides both.
            self._second_half: dict[tuple[int, ...], int] = {}

        def restart(self) -> None:
            self._second_half = {}

        def restart_at(self, state: Any) -> None:
            self.restart()

        def step(self, state: Any) -> int:
            history = tuple(state.history())
            if history in self._second_half:
                return self._second_half.pop(history)
            position = from_openspiel(state)
            if position.outcome:
                raise MoveError("the game is over")
            action, *rest = to_openspiel_actions(position, choose(position))
            self._second_half = {(*history, action): rest[0]} if rest else {}
            return action

        def provides_policy(self) -> bool:
            return True

        def step_with_policy(self, state: Any) -> tuple[list[tuple[int, float]], int]:
            action = self.step(state)
            return [(action, 1.0)], action

        def get_policy(self, state: Any) -> list[tuple[int, float]]:
            return self.step_with_policy(state)[0]

    return SolverBot()


def from_pettingzoo(
    observation: Mapping[str, Any] | ArrayLike, agent: str | None = None
) -> Position:
    """Read what `agent` observes in `tictactoe_v3`; by default the observer is the side to move.

    An action there is our cell number: `env.step(int(move))`, and `position.play(action)`.
    """
    planes = _bits(observation["observation"] if isinstance(observation, Mapping) else observation)
    if planes.shape != (3, 3, 2):
        raise PositionError(f"a tictactoe_v3 observation has shape (3, 3, 2), not {planes.shape}")
    own, other = planes.reshape(9, 2).T
    if (own & other).any():
        raise PositionError("both players have a mark in one cell")
    if not agent and own.sum() > other.sum():
        raise PositionError("the observer is not the side to move; say which agent it is")
    observer = _side_of(agent) if agent else "X" if own.sum() == other.sum() else "O"
    x, o = (own, other) if observer == "X" else (other, own)
    return _started_by_x(x, o, "classic", None)


def to_pettingzoo(position: Position, agent: str | None = None) -> dict[str, NDArray[np.int8]]:
    """Give the `observation` and `action_mask` that `agent`, or else the side to move, sees."""
    if position.game != "classic":
        raise InputError(f"PettingZoo has only classic, not {position.game}")
    observer = _side_of(agent) if agent else position.to_move
    cells = np.array(position.cells).reshape(3, 3)
    own = cells == observer
    mask = np.zeros(9, np.int8)
    if observer == position.to_move:
        mask[[move.cell for move in position.legal_moves]] = 1
    planes = np.stack([own, ~own & (cells != ".")], axis=-1)
    return {"observation": planes.astype(np.int8), "action_mask": mask}


def _require_openspiel() -> None:
    if pyspiel is None:
        raise ModuleNotFoundError("this needs OpenSpiel: pip install open_spiel", name="pyspiel")


def _in_openspiel(game: str) -> str:
    _their_name(game)
    return game_named(game).name


def _their_name(game: str) -> str:
    name = game_named(game).name
    if flat := re.fullmatch(r"(\d+)x(\d+)k(\d+)", name):
        return "mnk(n={},m={},k={})".format(*flat.groups())  # its m counts the columns
    if name not in _OPENSPIEL_GAMES:
        raise InputError(f"OpenSpiel has {', '.join(_OPENSPIEL_GAMES)} and RxCkK, but not {name}")
    return _OPENSPIEL_GAMES[name]


def _our_name(theirs: Any) -> str:
    """Refuses a game, such as gomoku that wraps round, whose tensor only looks like one of ours."""
    kind, parameters = _rules(theirs)
    if kind == "mnk":
        _, rows, columns = theirs.observation_tensor_shape()
        return game_named(f"{rows}x{columns}k{parameters.get('k', _MNK_DEFAULT_K)}").name
    ours = _GAME_BY_TENSOR_SIZE.get(theirs.observation_tensor_size())
    if ours is None or _rules(theirs) != _rules(openspiel_game(ours)):
        raise PositionError(f"{theirs} is none of {', '.join(_OPENSPIEL_GAMES.values())}, mnk")
    return ours


def _rules(game: Any) -> tuple[str, dict[str, object]]:
    return game.get_type().short_name, game.get_parameters()


def _side_of(agent: str) -> str:
    if agent not in _AGENTS:
        raise InputError(f"the agent is one of {', '.join(_AGENTS)}, not {agent!r}")
    return _AGENTS[agent]


def _bits(observation: Any) -> NDArray[np.bool_]:
    values = np.asarray(observation)
    if not np.isin(values, (0, 1)).all():
        raise PositionError("an observation holds only 0 and 1")
    return values.astype(bool)


def _started_by_x(
    x: NDArray[np.bool_], o: NDArray[np.bool_], game: str, board: int | None
) -> Position:
    cells = np.where(x, "X", np.where(o, "O", ".")).tolist()
    return Position(cells, game=game, to_move="O" if x.sum() > o.sum() else "X", board=board)
