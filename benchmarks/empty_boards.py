"""Print the tables of docs/boards.md: the values of empty flat boards, given a minute each.

    python benchmarks/empty_boards.py [SECONDS]

A row of the table ends at its first board that is not proven in time.
"""

import sys

import solver

# docs/boards.md has the sources.
PUBLISHED = {
    "win": "3x4k3 4x4k3 5x6k4 6x6k4 8x8k4 4x9k4 4x10k4",
    "draw": "3x3k3 4x4k4 4x5k4 5x5k4 4x8k4 5x5k5 6x6k5 7x7k5 8x8k5 3x3k3-misere",
}
LETTERS = {"win": "X", "draw": "=", "loss": "O"}
WIDEST = 12


def entry(game: str, seconds: float) -> str:
    value = solver.solve(game, time=seconds, memory=2048).value
    published = [said for said, games in PUBLISHED.items() if game in games.split()]
    assert value is None or published in ([], [value]), f"{game} is published as a {published[0]}"
    return "?" if value is None else LETTERS[value] + "\\*" * len(published)


def table(suffix: str, seconds: float) -> None:
    print("| K | rows |", " | ".join(map(str, range(3, WIDEST + 1))), "|")
    print("|---" * WIDEST + "|")
    for length in (3, 4, 5):
        for rows in range(length, 9):
            entries = [""] * (rows - 3)
            for columns in range(rows, min(WIDEST, 64 // rows) + 1):
                entries.append(entry(f"{rows}x{columns}k{length}{suffix}", seconds))
                if entries[-1] == "?":
                    break
            print(f"| {length} | {rows} |", " | ".join(entries), "|", flush=True)
            if entries[rows - 3] == "?":
                break
    print()


if __name__ == "__main__":
    for suffix in ("", "-misere"):
        table(suffix, float(sys.argv[1]) if sys.argv[1:] else 60)
