// The page's way to the solver where there is no server. It answers as the HTTP API would.

import { FLAT_WORDS, GAMES } from "./solver/games.js";
import { InputError, load } from "./solver/index.js";

const MEMORY_MIB = 64; // phones end a page that takes much more

/** @type {Promise<import("./solver/index.js").Solver> | undefined} */
let loading;

/** @param {import("./solver/index.js").Drawing} emptyBoard */
function describe({ game: name, shape }) {
  const [, rows, columns, k, rule] = /^(\d+)x(\d+)k(\d+)(.*)/.exec(name) ?? [];
  if (!k) return GAMES.find((game) => game.name === name);
  const words = Object.entries(FLAT_WORDS[rule]).map(([key, text]) => [
    key,
    text.replaceAll("{rows}", rows).replaceAll("{columns}", columns).replaceAll("{k}", k),
  ]);
  const example = { position: name, moves: "" };
  return { ...GAMES[0], ...Object.fromEntries(words), name, shape, example };
}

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
  if (route.startsWith("games/")) {
    return describe(await solver.position({ position: decodeURIComponent(route.slice(6)) }));
  }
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
    const { message: detail, reason, code, option = null, choices } = error;
    const response = new Response(null, { status: 422 });
    return { response, text: JSON.stringify({ detail, reason, code, option, choices }) };
  }
}
