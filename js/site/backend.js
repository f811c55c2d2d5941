// The page's way to the solver where there is no server. It answers as the HTTP API would.

import { GAMES } from "./solver/games.js";
import { InputError, load } from "./solver/index.js";

const MEMORY_MIB = 64; // phones end a page that takes much more

/** @type {Promise<import("./solver/index.js").Solver> | undefined} */
let loading;

/**
 * @param {string} route
 * @param {any} body
 * @param {AbortSignal} signal
 */
async function answer(route, body, signal) {
  if (route === "games") return GAMES;
  loading ??= load({ memory: MEMORY_MIB });
  loading.catch(() => (loading = undefined));
  const solver = await loading;
  return solver[/** @type {"solve"} */ (route)](body, { signal });
}

/**
 * One try at a route. The result is empty if a file could not be fetched, and the page tries again.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<{response?: Response, text?: string}>}
 */
export async function attempt(route, body, signal) {
  try {
    return { response: new Response(), text: JSON.stringify(await answer(route, body, signal)) };
  } catch (error) {
    if (!(error instanceof InputError)) return {};
    const response = new Response(null, { status: 422 });
    return { response, text: JSON.stringify({ detail: error.message }) };
  }
}
