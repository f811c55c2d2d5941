"""The 3x3 table and its five formats."""

import csv
import gzip
import json
import subprocess
from pathlib import Path

import numpy as np
import oracle
import pytest

from solver import Position, Table, TableError

SAMPLES = Path(__file__).parents[1] / "samples"
NUMBERS = {"win": 1, "draw": 0, "loss": -1}


@pytest.fixture(scope="module")
def table():
    return Table.compute()


@pytest.fixture(scope="module")
def answers():
    return {board: oracle.solve(board) for board in oracle.classic_boards()}


@pytest.fixture(scope="module")
def files(table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    paths = {name: folder / f"table.{'h' if name == 'c' else name}" for name in Table.FORMATS}
    for path in paths.values():
        table.save(path)
    return paths


def as_numbers(answer):
    distance = -1 if answer.distance is None else answer.distance
    return NUMBERS[answer.value], distance, sum(1 << cell for cell in answer.best)


def test_every_entry_matches_the_oracle(table, answers):
    assert len(table) == len(answers) == 10_956
    assert {str(position): tuple(entry) for position, entry in table.items()} == {
        str(board): (answer.value, answer.distance, tuple(answer.best))
        for board, answer in answers.items()
    }


def test_keys(table):
    assert table["x...o...."] == table[Position("X...O....")]
    assert "XX......." not in table and Position("cube") not in table


@pytest.mark.parametrize("format", ["bin", "json"])
def test_version_1_samples_load_and_are_still_what_we_write(table, files, tmp_path, format):
    sample = gzip.decompress((SAMPLES / f"table-v1.{format}.gz").read_bytes())
    assert files[format].read_bytes() == sample
    (tmp_path / "sample").write_bytes(sample)
    assert Table.load(tmp_path / "sample") == table


def test_json_layout(files):
    document = json.loads(files["json"].read_text())
    assert (document["version"], len(document["X"]), len(document["O"])) == (1, 5478, 5478)
    assert document["X"]["XO.XX.OO."] == {"value": "win", "distance": 1, "best_moves": ["B3", "C3"]}


def test_json_saved_again_by_an_editor_gives_the_same_table(files, tmp_path):
    text = json.dumps(json.loads(files["json"].read_text()), indent=2, sort_keys=True)
    (tmp_path / "edited.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    Table.load(tmp_path / "edited.json").save(tmp_path / "again.bin")
    assert (tmp_path / "again.bin").read_bytes() == files["bin"].read_bytes()


def test_csv(files, answers):
    with files["csv"].open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["board", "to_move", "value", "distance", "best_moves"]
    assert sorted(rows) == sorted(
        [
            board.cells,
            board.to_move,
            answer.value,
            "" if answer.distance is None else str(answer.distance),
            " ".join(map(board.name, answer.best)),
        ]
        for board, answer in answers.items()
    )


def test_npy(files, answers):
    array = np.load(files["npy"])
    assert array.shape == (2, 3**9) and (array["value"] != -128).sum() == len(answers)
    for board, answer in answers.items():
        index = sum(".XO".index(mark) * 3**cell for cell, mark in enumerate(board.cells))
        assert array["XO".index(board.to_move), index].item() == as_numbers(answer)


PRINT_EVERY_POSITION = """
#include <stdio.h>
#include "table.h"

int main(void)
{
    ttt_entry entry;
    for (int index = 0; index < 2 * 19683; index++) {
        char board[10] = "", side = "XO"[index / 19683];
        for (int cell = 0, rest = index; cell < 9; cell++, rest /= 3)
            board[cell] = ".XO"[rest % 3];
        if (ttt_lookup(board, side, &entry))
            printf("%s %c %d %d %u\\n", board, side, entry.value, entry.distance, entry.best_moves);
    }
    return ttt_lookup("Z........", 'X', &entry) || ttt_lookup(".........", 'Z', &entry);
}
"""


def test_c_header(files, answers, tmp_path):
    (tmp_path / "main.c").write_text(PRINT_EVERY_POSITION)
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
    subprocess.run(["cc", *flags, "-I", files["c"].parent, "main.c"], cwd=tmp_path, check=True)
    assert sorted(subprocess.check_output([tmp_path / "a.out"], text=True).splitlines()) == sorted(
        " ".join(map(str, [board.cells, board.to_move, *as_numbers(answer)]))
        for board, answer in answers.items()
    )


@pytest.mark.parametrize("format", Table.FORMATS)
def test_the_command_writes_the_same_bytes(ttt, files, tmp_path, format):
    assert ttt("precompute-table", tmp_path / "out", "--format", format).returncode == 0
    assert (tmp_path / "out").read_bytes() == files[format].read_bytes()


def refusal(path, data):
    path.write_bytes(data)
    with pytest.raises(TableError) as caught:
        Table.load(path)
    return str(caught.value)


def test_an_altered_byte_is_refused(files, tmp_path):
    data = files["bin"].read_bytes()
    for place in [*range(20), *range(20, len(data), 997), *range(len(data) - 6, len(data))]:
        altered = bytearray(data)
        altered[place] ^= 1 << place % 8
        assert "cannot load" in refusal(tmp_path / "bad", altered)


@pytest.mark.parametrize("format", ["bin", "json"])
@pytest.mark.parametrize("length", [0, 3, 10, 1000, -2])
def test_a_cut_file_is_refused(files, tmp_path, format, length):
    message = refusal(tmp_path / "cut", files[format].read_bytes()[:length])
    assert "cut short" in message or "nor whole JSON" in message


def test_a_newer_bin_is_refused(files, tmp_path):
    data = files["bin"].read_bytes()
    assert "version 2, newer" in refusal(tmp_path / "new", data[:8] + b"\2" + data[9:])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table.update(version=2), "version 2, newer"),
        (lambda table: table.pop("version"), "no version"),
        (lambda table: table.pop("O"), "no positions with O to move"),
        (lambda table: table["X"].popitem(), "10,955 positions"),
        (lambda table: table["X"].update({"XX.......": {}}), "2 marks more"),
        (lambda table: table["X"]["." * 9].pop("distance"), "needs a value"),
        (lambda table: table["X"]["." * 9].update(best_moves=[]), "is wrong"),
        (lambda table: table["X"]["." * 9].update(best_moves=["D4"]), "row D"),
        (lambda table: table["X"]["." * 9].update(value="win", distance=9), "is wrong"),
    ],
)
def test_a_faulty_json_is_refused(files, tmp_path, change, cause):
    document = json.loads(files["json"].read_text())
    change(document)
    assert cause in refusal(tmp_path / "bad.json", json.dumps(document).encode())
