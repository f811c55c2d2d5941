// @ts-check
// The solver's games, by name. The page starts once their list has come.

import { listGames, postOnce } from "./api.js";

/** @type {{name: string, title: string, shape: number[]}[]} */
const listed = await listGames();
export const GAMES = Object.fromEntries(listed.map((game) => [game.name, game]));
export const LISTED = Object.keys(GAMES);

/** The listed games that the dialog of sizes offers, since the row of tabs is full. */
export const UNTABBED = listed.filter(({ name, shape }) => shape[2] && name.endsWith("-misere"));

/** The title of each game that has a tab. Gomoku is one size of flat board, so the list lacks it. */
export const TABS = Object.fromEntries([
  ...listed.filter((game) => !UNTABBED.includes(game)).map(({ name, title }) => [name, title]),
  ["15x15k5", "Gomoku"],
]);

/**
 * Any game, such as a flat board that is not in the list. It is in `GAMES` from then on.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function gameNamed(name, signal) {
  if (Object.hasOwn(GAMES, name)) return GAMES[name];
  const game = await postOnce(`games/${encodeURIComponent(name)}`, undefined, signal);
  return (GAMES[game.name] = game);
}
