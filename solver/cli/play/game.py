"""One game in the terminal: the loop, and a person's turn."""

import os
from functools import cached_property
from textwrap import fill
from time import sleep

import solver
from solver.cli.play.instructions import COMMANDS
from solver.cli.play.menus import HUMAN
from solver.cli.play.prompt import ask, objection
from solver.cli.play.review import REVIEW_SECONDS, slips
from solver.cli.play.words import board, ending, in_marks, mark

HINT_SECONDS = 1.0
_EXAMPLE_MOVES = {"row": "B2", "floor": "1B2", "board": "5-3"}  # by the first part of the name


class _TakenBack(Exception):
    """`undo` has changed the position, so the question being asked no longer applies."""


class Game:
    def __init__(
        self, so_far: solver.Record, computers: dict[str, solver.Player], delay: float
    ) -> None:
        """A side that is not in `computers` is played by a person."""
        self._computers, self._delay = computers, delay
        names = {side: computers[side].name if side in computers else HUMAN for side in "XO"}
        self._tags = {**so_far.tags, **names, "Result": "*"}
        self.record = solver.Record(so_far.start, so_far.moves, self._tags)

    @property
    def _position(self) -> solver.Position:
        return self.record.end

    def _go_to(self, *moves: solver.Move) -> None:
        self.record = solver.Record(self.record.start, moves, self._tags)

    @cached_property
    def _engine(self) -> solver.Engine:
        return solver.Engine()

    def play(self) -> None:
        if not self._position.outcome:
            self._introduce()
        while True:
            print(f"\n{board(self._position)}\n", flush=True)
            if self._position.outcome:
                break
            computer = self._computers.get(self._position.to_move)
            try:
                move = self._computer_move(computer) if computer else self._human_move()
            except _TakenBack:
                continue
            self._go_to(*self.record.moves, move)
        print(ending(self._position), flush=True)
        if people := {"X", "O"} - self._computers.keys():
            for remark in slips(self._engine.review(self.record, time=REVIEW_SECONDS), people):
                print(remark)

    def _introduce(self) -> None:
        person = "you" if self._computers else "a person"
        x, o = (
            f"the computer ({self._computers[side].name})" if side in self._computers else person
            for side in "XO"
        )
        print(f"\nX: {x}. {mark(self._position, 'O')}: {o}.")
        if len(self._computers) < 2:
            print(fill(f"Enter a move like {self._example}. {COMMANDS} Type quit to leave.", 78))

    @property
    def _example(self) -> str:
        game = solver.game_named(self._position.game)
        if min(game.shape) < 2:
            return "A1"
        return _EXAMPLE_MOVES[game.axes[0]]

    @property
    def _mover(self) -> str:
        return mark(self._position, self._position.to_move)

    def _computer_move(self, computer: solver.Player) -> solver.Move:
        if self.record.moves:
            sleep(self._delay)
        move = computer.choose(self._position)
        assert move is not None
        print(f"{self._mover} plays {move}.")
        return move

    def _human_move(self) -> solver.Move:
        position, where = self._position, ""
        if position.boards:
            forced = position.forced_board
            where = " in any open board" if forced is None else f" in board {forced + 1}"
        while True:
            entry = self._ask(f"{self._mover} to move{where}")
            if not entry:
                print(f"{objection(entry)} Enter a move like {self._example}.")
                continue
            try:
                in_parts = len(position.shape) == 3 and len(entry) == 1 and entry.isdecimal()
                return position.move(self._rest_of_move(entry) if in_parts else entry)
            except solver.MoveError as error:
                cause = str(error).replace("taken by O", f"taken by {mark(position, 'O')}")
                print(f"{cause[:1].upper()}{cause[1:]}.")

    def _rest_of_move(self, floor: str) -> str:
        """In 3D, a lone number is the floor, and the row and column are asked for in turn."""
        size = self._position.shape[0]
        numbers = tuple(map(str, range(1, size + 1)))
        letters = solver.game_named(self._position.game).row_letters
        if floor not in numbers:
            raise solver.MoveError(f"floor {floor} does not exist: the floors are 1-{size}")
        row = self._ask_part("Row", (*letters, *numbers), f"A to {letters[-1]}")
        row = letters[numbers.index(row)] if row in numbers else row
        return floor + row + self._ask_part("Column", numbers, f"1 to {size}")

    def _ask_part(self, part: str, allowed: tuple[str, ...], expected: str) -> str:
        while (entry := self._ask(f"{part}, {expected}")).upper() not in allowed:
            beyond = len(entry) == 1 and entry.isalpha() and part == "Row"
            print(
                f"{f'{entry} is out of range.' if beyond else objection(entry)} Enter {expected}."
            )
        return entry.upper()

    def _ask(self, question: str) -> str:
        """The first answer that is not a command."""
        commands = {"moves": self._list_moves, "hint": self._hint, "undo": self._undo}
        while True:
            answer = ask(question)
            word, _, rest = answer.partition(" ")
            if word.lower() == "save":
                self._save(rest.strip().strip("\"'"))
            elif answer.lower() in commands:
                commands[answer.lower()]()
            else:
                return answer

    def _save(self, path: str) -> None:
        if not path:
            print("Name the file, as in: save game.txt")
            return
        try:
            solver.OutputFile(os.path.expanduser(path), "records").append(str(self.record))
        except (OSError, ValueError) as error:
            print(f"Not saved to {path}: {getattr(error, 'strerror', error)}.")
        else:
            print(f"Saved to {path}; --resume goes on from it.")

    def _list_moves(self) -> None:
        names = " ".join(map(str, self._position.legal_moves))
        print(fill(f"Legal moves: {names}", 78, break_on_hyphens=False))

    def _hint(self) -> None:
        result = self._engine.play(self._position, time=HINT_SECONDS)
        outlook = {
            "win": ", which wins with best play",
            "draw": ", which ties with best play",
            "loss": ", though every move loses to best play",
            None: "",
        }[result.value]
        print(f"Hint: {result.best_move}{outlook}.")
        assert result.best_move is not None
        print(in_marks(self._position, str(solver.explain(self._position, result.best_move))))

    def _undo(self) -> None:
        """Take back a person's last move, and the computer's reply to it."""
        moves = self.record.moves
        kept = len(moves) - (2 if self._computers else 1)
        if kept < 0:
            print("There is no move to take back.")
            return
        self._go_to(*moves[:kept])
        print(f"Took back {' and '.join(map(str, moves[kept:]))}.")
        raise _TakenBack
