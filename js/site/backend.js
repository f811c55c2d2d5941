// The page's way to the solver where there is no server. It answers as the HTTP API would.

import { listGames } from "./solver/games.js";
import { InputError, load, LoadError } from "./solver/index.js";

const MEMORY_MIB = 64; // phones end a page that takes much more
const NOT_DOWNLOADED =
  "A part of the solver could not be downloaded. Your game is kept. Trying again…";

/** @type {Promise<import("./solver/index.js").Solver> | undefined} */
let loading;

/**
 * @param {string} route
 * @param {any} body
 * @param {AbortSignal} signal
 */
async function answer(route, body, signal) {
  if (route === "games") return listGames(); // the page can be laid out before the solver comes
  loading ??= load({ memory: MEMORY_MIB });
  loading.catch(() => (loading = undefined));
  const solver = await loading;
  if (route.startsWith("games/")) return solver.game(decodeURIComponent(route.slice(6)));
  return solver[/** @type {"solve"} */ (route)](body, { signal });
}

/**
 * One try at a route. Without a response, `trouble` says what is wrong, and the page tries again.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<{response?: Response, text?: string, trouble?: string}>}
 */
export async function attempt(route, body, signal) {
  try {
    return { response: new Response(), text: JSON.stringify(await answer(route, body, signal)) };
  } catch (error) {
    if (error instanceof LoadError) return { trouble: NOT_DOWNLOADED };
    if (!(error instanceof InputError)) {
      return { trouble: `The solver cannot run: ${/** @type {Error} */ (error)?.message}.` };
    }
    const { message: detail, reason, code, option = null, choices } = error;
    const response = new Response(null, { status: 422 });
    return { response, text: JSON.stringify({ detail, reason, code, option, choices }) };
  }
}
