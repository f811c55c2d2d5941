// @ts-check
// Every game and analysis, each under its own id. Only the visitor removes one that has moves.

import { COMPUTERS, HUMAN, SIDES } from "./catalogue.js";
import { oldGames } from "./old-games.js";
import { erase, namesAfter, read, write } from "./storage.js";

/** @import { Game } from "./types.js" */

/** @type {(name: string) => boolean} */
const isPlayer = (name) => name === HUMAN || Object.hasOwn(COMPUTERS, name);

/** @type {(game: any) => boolean} */
const isGame = (game) =>
  [game?.id, game?.name, game?.start].every((text) => typeof text === "string") &&
  ["play", "analyse"].includes(game.view) &&
  Array.isArray(game.lines) &&
  [game.moves, ...game.lines].every(Array.isArray) &&
  Number.isInteger(game.ply) &&
  game.ply >= 0 &&
  game.ply <= game.moves.length &&
  SIDES.every((side) => isPlayer(game.players?.[side])) &&
  [...SIDES, "draw", undefined].includes(game.outcome) &&
  !Number.isNaN(Date.parse(game.date));

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @type {(id: string | null) => Game | undefined} */
export function storedGame(id) {
  const game = read(`game:${id}`);
  return isGame(game) ? game : undefined;
}

/** @type {(game: Game) => boolean} */
export const saveGame = (game) => write(`game:${game.id}`, game);

/** @type {(game: Game) => void} */
export const removeGame = (game) => erase(`game:${game.id}`);

/** Newest first. */
export function storedGames() {
  const games = namesAfter("game:").flatMap((id) => storedGame(id) ?? []);
  return games.sort((one, other) => Date.parse(other.date) - Date.parse(one.date));
}

/** @type {Map<string, string>} The id that this tab last showed, by view and name. */
const shown = new Map();

/** @type {(game: Game) => unknown} */
export const noteShown = ({ view, name, id }) => shown.set(`${view} ${name}`, id);

/**
 * Where the visitor left off: in this tab, or else in any.
 * @type {(view: Game["view"], name: string) => Game | undefined}
 */
export const latestGame = (view, name) =>
  storedGame(shown.get(`${view} ${name}`) ?? null) ??
  storedGames().find((game) => game.view === view && game.name === name);

// The old keys stay as they are, so that nothing is lost if this is cut short.
if (!read("converted")) {
  const missing = oldGames().filter((game) => isGame(game) && !storedGame(game.id));
  if (missing.map(saveGame).every(Boolean)) write("converted", true);
}
