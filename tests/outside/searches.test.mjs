// What docs/javascript.md promises of workers. Node must also exit by itself afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "ttt-solver";

const ENDLESS = { position: "ultimate", time: 3600 };

test("progress comes, the main thread stays free, and aborting rejects", async () => {
  const solver = await load();
  const control = new AbortController();
  let heard;
  const news = new Promise((resolve) => (heard = resolve));
  const search = solver.solve(ENDLESS, { signal: control.signal, onProgress: heard });
  assert.equal((await news).game, "ultimate");
  assert.equal((await solver.position({ position: "cube" })).legal_moves.length, 27);
  assert.equal((await solver.solve({ position: "cube" })).value, "win");
  control.abort(new Error("enough"));
  await assert.rejects(search, /enough/);
  await assert.rejects(solver.solve(ENDLESS, { signal: control.signal }), /enough/);
});

test("searches wait their turn, and one can leave the queue", async () => {
  const solver = await load({ workers: 1, memory: 16 });
  const [first, second] = [new AbortController(), new AbortController()];
  const running = solver.solve(ENDLESS, { signal: first.signal });
  const leaving = solver.solve(ENDLESS, { signal: second.signal });
  const staying = ["classic", "cube"].map((position) => solver.solve({ position }));
  second.abort();
  await assert.rejects(leaving, { name: "AbortError" });
  first.abort();
  await assert.rejects(running, { name: "AbortError" });
  assert.deepEqual((await Promise.all(staying)).map(({ value }) => value), ["draw", "win"]);
});

test("closing ends every search, and the solver still works", async () => {
  const solver = await load({ workers: 1 });
  const searches = [solver.solve(ENDLESS), solver.move(ENDLESS)];
  solver.close();
  await Promise.all(searches.map((search) => assert.rejects(search, { name: "AbortError" })));
  assert.equal((await solver.solve({ position: "classic" })).value, "draw");
});

test("an error in onProgress ends the search", async () => {
  const onProgress = () => assert.fail("mine");
  await assert.rejects((await load()).solve(ENDLESS, { onProgress }), /mine/);
});

test("bad settings are refused", async () => {
  await assert.rejects(load({ memory: 4096 }), { name: "InputError", message: /memory/ });
  await assert.rejects(load({ threads: 2 }), { name: "InputError", message: /unknown field/ });
});

test("a board may be a typed array, have holes, or be a framework's proxy", async () => {
  const solver = await load();
  const cells = [1, 1, 0, 0, -1, 0, 0, 0, 0];
  const holed = Object.assign(Array(9), { 0: "X", 1: "X", 4: "O" });
  const rows = [0, 3, 6].map((start) => new Proxy(cells.slice(start, start + 3), {}));
  for (const position of [Int8Array.from(cells), holed, new Proxy(rows, {})]) {
    assert.equal((await solver.move({ position })).cell, 2);
  }
});

test("2 MB of records, which the main thread splits, take no time to speak of", async () => {
  const solver = await load();
  const text = `{${"long ".repeat(800)}}\n1. B2 A2 2. A1 C1 3. C3 1-0\n`.repeat(500);
  const before = process.cpuUsage();
  assert.equal((await solver.records({ text })).games.length, 500);
  assert.ok(process.cpuUsage(before).user < 2e6); // microseconds
});
