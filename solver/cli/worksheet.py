"""A set of puzzles as a page to print: the boards, and then the key on a sheet of its own."""

from html import escape

import solver

_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto; color: #000; background: #fff }
h1 { font-size: 16pt; margin: 0 0 2mm }
p { margin: 0 0 2mm }
figure { display: inline-block; box-sizing: border-box; margin: 0; padding: 2mm 3mm;
  vertical-align: top; break-inside: avoid }
svg { width: 100%; height: auto; max-height: 95mm }
figcaption { display: flex; gap: 2mm }
figcaption::after { content: ""; flex: 1; border-bottom: 1px solid }
section { break-before: page }
li { margin-bottom: 2mm; break-inside: avoid }
@media screen { body { padding: 5mm } section { margin-top: 100vh } }
"""


def page(puzzles: list[solver.Puzzle], seed: int) -> str:
    game, moves = solver.game_named(puzzles[0].position.game), puzzles[0].win_in
    title = escape(f"{game.heading}: win in {moves}")
    across = 9 if game.has_boards else game.grids * game.columns
    columns = 3 if across <= 5 else 2 if across <= 10 else 1
    task = "wins at once" if moves == 1 else f"wins within {moves} moves against any defence"
    if game.name.endswith("-misere"):
        task = f"makes the opponent complete a line within {moves} of their moves"
    example = solver.Move(game.name, game.size - 1)
    return "\n".join(
        [
            '<!doctype html><meta name="generator" content="ttt-solve">',
            f'<html lang="en"><meta charset="utf-8"><title>{title}</title>',
            f"<style>{_STYLE}figure {{ width: {100 // columns}% }}</style>",
            f"<h1>{title}</h1>",
            f"<p>{escape(game.rules)}</p>",
            f"<p>In each position, find the one move that {task}. Write the",
            f"{', then the '.join(game.axes)}, as in {example}.</p>",
            "".join(_figure(number, puzzle) for number, puzzle in enumerate(puzzles, 1)),
            f"<section><h1>Key</h1><p>{title}. Seed {seed}.</p><ol>",
            *map(_answer, puzzles),
            "</ol></section></html>\n",
        ]
    )


def _figure(number: int, puzzle: solver.Puzzle) -> str:
    caption = f"<figcaption><b>{number}.</b> {puzzle.position.to_move} plays:</figcaption>"
    return f"<figure>{solver.svg(puzzle.position)}{caption}</figure>"


def _answer(puzzle: solver.Puzzle) -> str:
    reason = solver.explain(puzzle.position, puzzle.solution[0])
    line = puzzle.position.write_moves(puzzle.solution, mark_forced=True)
    return f"<li><b>{escape(str(reason))}</b><br>{escape(line)}</li>"
