"""Engine.save, Engine.load and --table."""

import hashlib
import json
import lzma
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver.cli import kept_table

SAMPLES = Path(__file__).parents[1] / "samples"
MIDDLEGAME = (
    "ultimate:...OOO.X./XXOOO..../.XX....O./......XXX/XX......./"
    "......XO./.OO..XO../O..O..X../XO.......:X:8"
)


def test_a_loaded_engine_goes_on_from_the_saved_one(tmp_path):
    whole = solver.solve(MIDDLEGAME)
    engine = solver.Engine()
    assert engine.solve(MIDDLEGAME).nodes == whole.nodes > 100_000
    engine.save(tmp_path / "t")
    again = solver.Engine.load(tmp_path / "t", memory=512, threads=2).solve(MIDDLEGAME)
    assert again.value == whole.value and again.nodes < whole.nodes / 20


def test_short_runs_add_up_to_a_proof(ttt, tmp_path):
    whole = solver.solve("qubic:" + "/".join(["X..O" + "." * 12] + ["." * 16] * 3), book=False)
    flags = ["--json", "--no-book", "--table", tmp_path / "t", "--nodes", whole.nodes // 3]
    answers = [json.loads(ttt(whole.position, *flags).stdout) for _ in range(6)]
    assert (answers[0]["value"], answers[-1]["value"]) == (None, whole.value)
    assert [path.name for path in tmp_path.iterdir()] == ["t"]


def test_a_full_table_keeps_its_costly_entries_from_one_search_to_the_next():
    position = (
        "ultimate:..O.XO..X/XX.....OO/...XXX.../X..O.O.../..O...O.X/"
        ".OOX..X../.O....XO./OX.....X./O....X...:O:9"
    )
    whole, engine = solver.solve(position), solver.Engine(memory=1)
    assert whole.nodes > 500_000
    values = [engine.solve(position, nodes=whole.nodes // 6).value for _ in range(16)]
    assert (values[0], values[-1]) == (None, whole.value)


def test_a_table_saved_in_the_middle_of_a_search_is_sound(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_table, "SECONDS_PER_SAVE", 0)
    table, values = kept_table.KeptTable(str(tmp_path / "t"), memory=4, threads=2), set()

    def resume(_):
        values.add(solver.Engine.load(tmp_path / "t").solve(MIDDLEGAME).value)

    assert {table.solve(solver.Position(MIDDLEGAME), resume).value} == values


def test_ctrl_c_saves(tmp_path):
    command = [sys.executable, "-m", "solver", "ultimate", "--time", "inf", "--table", "t"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    assert solver.Engine.load(tmp_path / "t")._searcher.table_state()[2] > 10_000


def restated(content, place, revision):
    body = content[:place] + bytes([revision]) + content[place + 1 : -32]
    return body + hashlib.sha256(body).digest()


def test_a_kind_of_entry_that_this_engine_lacks_does_no_harm(tmp_path):
    engine, path = solver.Engine(), tmp_path / "t"
    whole = engine.solve(MIDDLEGAME)
    engine.save(path)
    path.write_bytes(restated(path.read_bytes(), 36 + 15, 1))
    assert solver.Engine.load(path).solve(MIDDLEGAME).nodes < whole.nodes / 20


def test_a_file_that_cannot_be_used_is_refused_and_left_alone(ttt, tmp_path):
    engine, path = solver.Engine(), tmp_path / "t"
    engine.solve(MIDDLEGAME)
    engine.save(path)
    good = path.read_bytes()
    for content, cause in [
        (b"", "not a saved search table"),
        ((SAMPLES / "classic-v1.proof").read_bytes(), "not a saved search table"),
        (good[:8] + b"\x03" + good[9:], "has version 3"),
        (restated(good, 32, 2), "only a later"),
        (restated(good, 38, 2), "only a later"),
        (good[:-1], "damaged"),
        (good + b"\n", "damaged"),
        (good[:12] + bytes([good[12] ^ 1]) + good[13:], "damaged"),
        (good[:5000] + bytes([good[5000] ^ 1]) + good[5001:], "damaged"),
    ]:
        path.write_bytes(content)
        done = ttt("cube", "--table", path)
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
        assert path.read_bytes() == content
    path.write_bytes(good)
    with pytest.raises(solver.TableError, match=r"needs a memory of \d+ MiB"):
        solver.Engine.load(path, memory=1)
    done = ttt("ultimate", "--time", "inf", "--table", tmp_path / "no/such")
    assert done.returncode == 1 and "no/such" in done.stderr


@pytest.mark.parametrize("version", [1, 2])
def test_the_samples_still_save_work(version, tmp_path):
    """It fails if the keys change, as they must not: an old entry could then pass for another."""
    sample = SAMPLES / f"search-table-v{version}.xz"
    (tmp_path / "t").write_bytes(lzma.decompress(sample.read_bytes()))
    engine = solver.Engine.load(tmp_path / "t")
    for position in (SAMPLES / "search-table.txt").read_text().split():
        fresh, known = solver.solve(position, book=False), engine.solve(position, book=False)
        assert known.value == fresh.value and known.nodes < fresh.nodes / 2, position
