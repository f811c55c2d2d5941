"""Pasting moves and links, and importing and exporting records."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solver

RESIGNED = """\
[Game "ultimate"]
[X "human"]
[O "level4"]
[Event "The \\"<b>Open</b>\\" & 100%"]
[Result "0-1"]
[Format "1"]

1. 5-5 5-1 2. 1-9 9-5 3. 5-3 3-7 0-1
"""
THREE_GAMES = """\
[Game "classic"]
1. B2 {the centre,
of course} A1 2.C3?! ½-½

[Game "cube"]
1. 2B2 1A1
2. 2B2 *

[Position "floors:O......../........./.........:X"]
2B2 3C3
"""


def shared_record(visitor):
    visitor.settle()
    visitor.enter("Share")
    text = visitor.page.get_by_label("Record", exact=True).input_value()
    visitor.enter("Close")
    return text


def saved(visitor, link):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name=link).press("Enter")
    return Path(download.value.path()).read_text()


def test_a_record_comes_back_as_it_went_in(visitor):
    visitor.open("#analyse")
    visitor.paste(RESIGNED)
    visitor.expect_position("ultimate", "5-5 5-1 1-9 9-5 5-3 3-7")
    expect(visitor.page.locator(".seat")).to_have_text(["Human", "Level 4"])
    expect(visitor.hint).to_contain_text("with the result 0-1")
    expect(visitor.page.locator("#graph .graph")).to_be_visible()  # a resigned game is reviewed
    visitor.page.reload()
    assert shared_record(visitor) == RESIGNED

    visitor.play("7-1")  # The resignation is no result of a line that goes on.
    expect(visitor.hint).not_to_contain_text("0-1")
    expected = RESIGNED.replace('"1"', '"2"').replace("3-7", "3-7 (3... 3-7 4. 7-1)")
    assert shared_record(visitor) == expected


def test_variations_come_back_as_python_writes_them(visitor):
    visitor.open("#analyse")
    for record in solver.read_games(Path(__file__).parents[1] / "samples/records-v2.txt"):
        visitor.paste(str(record))
        visitor.expect_position(record.end)
        expect(visitor.lines).to_have_count(1 + len(record.variations))
        visitor.lines.last.click()
        visitor.settle()
        visitor.page.reload()
        assert shared_record(visitor) == str(record)


def test_a_game_is_saved_as_a_file_and_so_are_the_results(visitor):
    expected = (
        '[Game "classic"]\n[Position "classic:.../.../...:O"]\n[X "human"]\n[O "human"]\n'
        '[Result "0-1"]\n[Format "1"]\n\n1. B2 A2 2. A1 C1 3. C3 0-1\n'
    )
    visitor.open()
    visitor.new_game(first="O")
    visitor.play("B2 A2 A1 C1 C3")
    visitor.enter("Share")
    assert saved(visitor, "Save the record") == expected
    visitor.enter("Close")
    visitor.go("Results")
    assert saved(visitor, "Save all as records") == expected


def test_a_bad_game_in_a_file_is_named_and_the_rest_are_read(visitor):
    def choose(index):
        content = THREE_GAMES.replace("\n", "\r\n").encode("utf-8-sig")
        file = {"name": "games.txt", "mimeType": "text/plain", "buffer": content}
        visitor.page.get_by_label("Or a file").set_input_files(file)
        expect(visitor.page.locator("#paste-record option")).to_have_count(3)
        visitor.page.get_by_label("Which record").select_option(index=index)
        visitor.enter("Analyse")

    visitor.expected_errors = ["422"]
    visitor.open("#analyse")
    visitor.enter("Paste or import")
    choose(1)
    expect(visitor.page.locator("#paste-error")).to_contain_text("Line 7, move 3")
    visitor.page.get_by_label("Which record").select_option(index=0)
    visitor.enter("Analyse")
    visitor.expect_position("classic", "B2 A1 C3")
    expect(visitor.hint).to_contain_text("1/2-1/2")
    visitor.enter("Paste or import")
    choose(2)
    visitor.expect_position("floors:O......../........./.........:X", "2B2 3C3")


def test_what_cannot_be_read_is_refused_with_its_cause(visitor):
    visitor.expected_errors = ["422"]
    error = visitor.page.locator("#paste-error")
    visitor.open("#analyse?position=classic&moves=B2")
    for text, cause in [
        ("B2 A1\n{never closed C3", "Line 2: this { is not part of a whole {comment}"),
        ('[Game "classic"]\n[X human]\nB2', "Line 2: this [ is not part of a whole tag"),
        ('[Result "1-0"]\nB2 0-1', "the result is 0-1, but its tag says 1-0"),
        ("B2 A2 A1 C1 C3 0-1", "Line 1: the result is 0-1, but the moves give 1-0"),
        ('[Result "banana"] B2', "a result is 1-0, 0-1, 1/2-1/2 or *, not 'banana'"),
        ("B2 A1\n(A2 B2)", "Line 2, variation 1, move 3"),
        ("#analyse?position=classic:X.O/.X", "cells"),
        ('[Game "chess"]\ne4', re.compile("chess|a game's name")),
        ("B2 B2", "Line 1, move 2"),
        ("classic:XXX/OO./O..:X", "O moved after X had won"),
        (f"{visitor.url}#play", "This link holds no position"),
    ]:
        visitor.paste(text)
        expect(error).to_contain_text(cause)
        expect(visitor.page.locator("#paste-text")).to_have_value(text)
        visitor.enter("Cancel")
    visitor.enter("Paste or import")
    for content, cause in [("B2 ½-½".encode("cp1252"), "not UTF-8"), (b" " * 2**22, "over 2 MiB")]:
        file = {"name": "games.txt", "mimeType": "text/plain", "buffer": content}
        visitor.page.get_by_label("Or a file").set_input_files(file)
        expect(error).to_contain_text(cause)
    visitor.expect_position("classic", "B2")


def test_other_programs_records_are_read(visitor):
    visitor.open("#analyse")
    for text, start, moves in [
        ('[Variant "classic-misere"]\n1. B2 ; A1\nC3', "classic-misere", "B2 C3"),
        ('[FEN "classic:X../.../...:O"]\n1... B2 *', "classic:X../.../...:O", "B2"),
        (f"{{{'long ' * 20_000}}} 1... A2 2. A1", "classic:.../.../...:O", "A2 A1"),
    ]:
        visitor.paste(text)
        visitor.expect_position(start, moves)


def test_moves_and_links_are_pasted(visitor):
    visitor.open("#analyse?position=qubic")
    for text, start, moves in [
        ("2B2 4D1 2B3", "qubic", "2B2 4D1 2B3"),
        ("1. 1A1, 1A2,1A3", "qubic", "1A1 1A2 1A3"),
        (f" {visitor.url}#analyse?position=cube&moves=2B2+1A1&ply=1\n", "cube", "2B2"),
        ("#analyse?position=classic&moves=A1", "classic", "A1"),
    ]:
        visitor.paste(text)
        visitor.expect_position(start, moves)
    visitor.page.go_back()
    visitor.expect_position("cube", "2B2")


@pytest.mark.needs_server("only Python reads other spellings")
@pytest.mark.parametrize("game", ["floors", "cube"])
def test_other_spellings_belong_to_the_open_game_if_they_fit(visitor, game):
    visitor.expected_errors = ["422"]
    cells = "X...O" + "." * 22
    visitor.open(f"#analyse?position={game}")
    visitor.paste("2,2,2 1,1,1")
    visitor.expect_position(game, "2B2 1A1")
    visitor.paste(cells)
    visitor.expect_position(solver.Position(cells, game=game))
    visitor.paste(f"cube:{cells[::-1]}")
    visitor.expect_position(f"cube:{cells[::-1]}")
    visitor.paste("X...O....")
    visitor.expect_position("classic", "A1 B2")
