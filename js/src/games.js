// Each game's title and rules, in the words of the Python package.

import { FLAT_WORDS, GAMES } from "./built.js";

export const listGames = () => structuredClone(GAMES);

/** @type {(drawing: import("./types.js").Drawing) => import("./types.js").Game} */
export function gameOf({ game: name, shape }) {
  const games = listGames();
  const listed = games.find((game) => game.name === name);
  if (listed) return listed;
  const [, rows, columns, k, rule] = /^(\d+)x(\d+)k(\d+)(.*)/.exec(name) ?? [];
  const words = Object.entries(FLAT_WORDS[rule]).map(([key, text]) => [
    key,
    text.replaceAll("{rows}", rows).replaceAll("{columns}", columns).replaceAll("{k}", k),
  ]);
  const example = { position: name, moves: "" };
  return { ...games[0], ...Object.fromEntries(words), name, shape, example };
}
