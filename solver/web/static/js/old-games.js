// @ts-check
// Versions 1 and 2 of the storage kept one game for each name, one before it, and a list of results.

import { grown } from "./lines.js";
import { namesAfter, read } from "./storage.js";

/** @import { Game } from "./types.js" */

/** @type {(name: string) => any} */
const readOld = (name) => read(name, 2) ?? read(name, 1);

/** @type {(old: any) => boolean} */
const hasMoves = (old) =>
  Array.isArray(old?.lines ?? []) && [old?.moves, ...(old?.lines ?? [])].every(Array.isArray);

/** @type {(...olds: any[]) => string[][]} The lines of them all, in order. */
function joinedLines(...olds) {
  const all = olds.flatMap((old) => [...(old.lines ?? []), old.moves]);
  return all.reduce((lines, moves) => grown({ lines, moves }), []);
}

/** @type {(result: any) => Game} */
function finishedGame(result) {
  const { game: name, start, moves, players, outcome, date, id = date } = result;
  const first = /:O(:|$)/.test(start) ? "O" : "X";
  const lines = joinedLines({ moves }, result);
  const game = { id, name, start, first, moves, ply: moves.length, lines, players, outcome, date };
  return { ...game, view: "play" };
}

/** The games in today's form, with the same ids each time. They may be damaged. */
export function oldGames() {
  const stored = readOld("results");
  const finished = (Array.isArray(stored) ? stored : []).filter(hasMoves).map(finishedGame);
  const games = new Map(finished.map((game) => [game.id, game]));
  const now = Date.now();
  for (const name of new Set([...namesAfter("game:", 2), ...namesAfter("game:", 1)])) {
    const current = readOld(`game:${name}`);
    for (const [age, old] of [current, current?.previous].entries()) {
      if (!hasMoves(old)) continue;
      const { start, first, moves, ply, players, paused } = old;
      // Version 1 had no ids, so a finished game finds its result by the moves.
      const twin = finished.find((game) => game.name === name && `${game.moves}` === `${moves}`);
      const id = old.id ?? (old.recorded ? twin?.id : undefined) ?? `${name}-${age}`;
      const result = games.get(id);
      const date = new Date(now - age).toISOString();
      const whole = result ?? { id, view: "play", name, start, first, players, date };
      const lines = result ? joinedLines(result, old) : joinedLines(old);
      const game = { ...whole, moves, ply, lines, paused };
      games.set(id, /** @type {Game} */ (game));
    }
  }
  return [...games.values()];
}
