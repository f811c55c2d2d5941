"""FILE.work: the finished subproblems of a proof under way."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from solver._errors import ProofError
from solver._position import Position
from solver._proofs.folder import path_of
from solver._proofs.tree import Question, Tree
from solver._proofs.workers import Answer
from solver._work_file import WorkFile


class SavedAnswers(WorkFile):
    APPLICATION = int.from_bytes(b"TTTW")
    VERSION = 1
    SCHEMA = (
        "root (position TEXT NOT NULL)",
        """answers (
            record INTEGER PRIMARY KEY,
            position TEXT NOT NULL,
            attacker TEXT NOT NULL,
            holder TEXT,              -- null if the question was split
            moves TEXT NOT NULL,      -- if it was split: JSON pairs of cell and score, best first
            strategy BLOB NOT NULL    -- empty if a worker wrote it as a part
        )""",
    )

    def __init__(self, path: Path, root: Position) -> None:
        super().__init__(path, str(root))

    def _claim(self, subject: str) -> None:
        super()._claim(subject)
        # Waiting for the disk on every record would hold a cluster to about 100 a second. With a
        # log, a power cut can lose the last records but damages none.
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = NORMAL")

    def replay(self, tree: Tree, folder: Path | None) -> int:
        """Put the saved answers into a new tree, and count them.

        Their order decides which image of a position stands for the others, so it is kept.
        An answer whose part is gone is left out, and so found again.
        """
        rows = self._run(
            "SELECT record, position, attacker, holder, moves, length(strategy) FROM answers "
            "ORDER BY 1"
        )
        try:
            for record, position, attacker, holder, moves, length in rows:
                question = tree.question(Position(position), attacker)
                if not holder:
                    tree.split(question, json.loads(moves))
                elif length or (
                    folder and path_of(folder, replace(question, holder=holder)).is_file()
                ):
                    tree.solve(question, holder, record)
        except (ValueError, KeyError, TypeError):
            raise self._refusal("is damaged") from None
        return len(rows)

    def add(self, question: Question, answer: Answer) -> int:
        """Save an answer, and give its record's number."""
        holder, strategy, moves = answer
        row = str(question.position), question.attacker, holder, json.dumps(moves), strategy
        self._keep("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?)", *row)
        return int(self._run("SELECT last_insert_rowid()")[0][0])

    def strategy(self, record: int) -> bytes:
        return bytes(self._run("SELECT strategy FROM answers WHERE record = ?", record)[0][0])

    def _check_subject(self, saved: str, wanted: str) -> None:
        if saved != wanted:
            raise self._refusal(f"is saved work for another position, {saved}")

    def _refusal(self, why: str) -> ProofError:
        return ProofError(f"{self.path} {why}; remove it or write the proof elsewhere")
