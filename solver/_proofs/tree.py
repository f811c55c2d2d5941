"""The top of a proof: which subproblems there are, and which of them matter now.

Every subproblem is one question: can the attacker force a win here? Either answer has a
strategy, the attacker's that wins or the defender's that never loses, and the side that has it
is the question's holder. The mover is the holder if it holds any one child. A position's value
follows from asking with each side as the attacker.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solver._position import Position
from solver._turns import turns_of

OTHER = {"X": "O", "O": "X"}
LIKELY_WIN = 1 / 3  # a score above this is taken for a win when choosing what to try first

Image = tuple[bytes, int]  # the marks and the forced board


def images(position: Position) -> list[Image]:
    """The position under each of its game's symmetries, the identity first."""
    state = position._state
    marks, board = state.marks, state.board
    if position._game.won_boards_open:  # a won board's marks may not tell its owner, but these do
        owners = [outcome % 3 for outcome in state.boards() for _ in range(9)]
        marks = bytes(mark and (owner or mark) for mark, owner in zip(marks, owners, strict=True))
    return [
        (bytes(turn(marks)), image[9 * board] // 9 if board >= 0 else -1)
        for turn, image in turns_of(state.game)
    ]


def winner_at_once(position: Position) -> str | None:
    """The outcome, if the game is over or the mover can win it with one move."""
    state = position._state
    if set(state.immediate_wins(state.side)) & set(state.moves()):
        return position.to_move
    return position.outcome


@dataclass(eq=False)
class Question:
    position: Position
    attacker: str
    holder: str | None = None  # None while it is open
    record: int | None = None  # where its strategy is saved, if it was solved in one piece
    children: dict[int, Question] = field(default_factory=dict)  # by cell, best first, once split
    scores: dict[int, float] = field(default_factory=dict)  # by cell, for the mover
    parents: list[Question] = field(default_factory=list)


class Tree:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._questions: dict[tuple[Image, str, str], Question] = {}
        self.roots = [self.question(position, side) for side in "XO"]

    def question(self, position: Position, attacker: str) -> Question:
        """The one question that stands for this position, its transpositions and its images."""
        key = min(images(position)), position.to_move, attacker
        if key not in self._questions:
            question = self._questions[key] = Question(position, attacker)
            if winner := winner_at_once(position):
                question.holder = attacker if winner == attacker else OTHER[attacker]
        return self._questions[key]

    def expect(self, score: float) -> None:
        """Ask first about the likelier winner, because a win makes the other question needless."""
        favourite = self.position.to_move if score >= 0 else OTHER[self.position.to_move]
        self.roots.sort(key=lambda root: root.attacker != favourite)

    def settled(self) -> list[Question]:
        """The questions that prove the value: one for a win, two for a draw, none if it is open."""
        wins = [root for root in self.roots if root.holder == root.attacker]
        return wins or (self.roots if all(root.holder for root in self.roots) else [])

    def solved(self) -> list[Question]:
        """The questions that were solved in one piece."""
        return [each for each in self._questions.values() if each.record is not None]

    def solve(self, question: Question, holder: str, record: int) -> None:
        question.holder, question.record = holder, record
        for parent in question.parents:
            self._update(parent)

    def split(self, question: Question, moves: Sequence[tuple[int, float]]) -> None:
        """`moves` has every legal cell with its score, best first."""
        question.scores = dict(moves)
        for cell in question.scores:
            child = self.question(question.position.play(cell), question.attacker)
            question.children[cell] = child
            child.parents.append(question)
        self._update(question)

    def _update(self, question: Question) -> None:
        mover = question.position.to_move
        holders = {child.holder for child in question.children.values()}
        if question.holder is None and (mover in holders or None not in holders):
            question.holder = mover if mover in holders else OTHER[mover]
            for parent in question.parents:
                self._update(parent)

    def matters(self, question: Question) -> bool:
        """Whether open questions lead from a root to this one."""
        if self.settled():
            return False
        level = {question}
        while level := {each for each in level if each.holder is None}:
            if not level.isdisjoint(self.roots):
                return True
            level = {parent for each in level for parent in each.parents}
        return False

    def frontier(self) -> Iterator[Question]:
        """The unsplit questions that matter, the surest to be needed first.

        Where the mover seems to have a good move, its other moves are guesses, which are worth
        a worker only when nothing surer is left. One worker thus follows alpha-beta's order.
        """
        heap: list[tuple[int, tuple[int, ...], Question]] = [
            (rank, (rank,), root)
            for rank, root in enumerate(root for root in self.roots if root.holder is None)
        ]
        seen = set()
        while heap:
            guesses, path, question = heapq.heappop(heap)
            if question in seen:
                continue
            seen.add(question)
            if not question.children:
                yield question
                continue
            cells = [cell for cell, child in question.children.items() if child.holder is None]
            attacking = question.position.to_move == question.attacker
            hopeful = question.scores[cells[0]] > (LIKELY_WIN if attacking else -LIKELY_WIN)
            for rank, child in enumerate(dict.fromkeys(map(question.children.__getitem__, cells))):
                heapq.heappush(heap, (guesses + rank * hopeful, (*path, rank), child))
