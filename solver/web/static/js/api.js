// Calls to the server. Each waits out a busy, failing or absent server until its signal is aborted.

import { attempt } from "./backend.js";
import { showConnection } from "./notices.js";

const CACHE_SIZE = 2000;
const ABSENT = "The server is not answering. Your game is kept, and goes on when it is back.";
const BUSY = "The server is busy. Trying again…";
const FAILED = "The server failed to answer; its terminal says why. Trying again…";
const LONGEST_WAIT = 8;

export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {{code?: string, option?: string, choices?: string[]}} [cause] as in docs/http-api.md
   */
  constructor(reason, { code, option, choices = [] } = {}) {
    super(reason);
    this.code = code;
    this.option = option;
    this.choices = choices;
  }
}

/**
 * For `catch`, where a refusal is an answer like any other.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

export async function sleep(seconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  signal.throwIfAborted();
}

// What holds up each request that is still wanted. The notice lasts as long as one of them.
const troubles = new Map();

function setTrouble(request, text) {
  if (text) troubles.set(request, text);
  else troubles.delete(request);
  showConnection([...troubles.values()].at(-1) ?? "");
}

export async function post(route, body, signal) {
  const forget = () => setTrouble(forget, "");
  signal.addEventListener("abort", forget);
  try {
    for (let failures = 0; ; ) {
      const { response, text, trouble } = await attempt(route, body, signal);
      // This drops a reply that arrives after an undo or a new game.
      signal.throwIfAborted();
      if (response?.ok) return JSON.parse(text);
      if (response?.status < 500) {
        // Unlike the detail, the reason names no field of the API, which a visitor cannot set.
        const { reason, detail, ...cause } = JSON.parse(text);
        throw new Refusal(reason ?? detail, cause);
      }
      // A proxy answers 502 or 504 for a server that has gone.
      setTrouble(forget, trouble ?? { 500: FAILED, 503: BUSY }[response?.status] ?? ABSENT);
      const wait = trouble || response?.status === 500 ? Math.min(2 ** failures++, LONGEST_WAIT) : 1;
      await sleep(Number(response?.headers.get("Retry-After") ?? wait), signal);
    }
  } finally {
    signal.removeEventListener("abort", forget);
    forget();
  }
}

export const listGames = () => post("games", undefined, new AbortController().signal);

const cache = new Map();

/** `post`, for a question whose first answer stays good. */
export async function postOnce(route, body, signal) {
  const key = JSON.stringify([route, body]);
  const answer = cache.get(key) ?? (await post(route, body, signal));
  signal.throwIfAborted();
  cache.delete(key);
  cache.set(key, answer);
  if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value);
  return answer;
}

/** The drawing of every position of a game, up to any move that is refused, and then why it was. */
export async function framesOf({ start, first, moves }, signal) {
  const after = (count) =>
    postOnce("position", { position: start, to_move: first, moves: moves.slice(0, count) }, signal);
  const frames = [await after(0)];
  try {
    // The whole game goes first, so that a bad one is not asked for at every length at once.
    await after(moves.length);
    frames.push(...(await Promise.all(moves.map((_, index) => after(index + 1)))));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  try {
    while (frames.length <= moves.length) frames.push(await after(frames.length));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { frames, refusal: `move ${frames.length}: ${error.message}` };
  }
  return { frames };
}

const moveBetween = (before, after) =>
  after.cell_names[after.cells.findIndex((mark, cell) => mark !== before.cells[cell])];

/** The canonical names of the moves that lead from each drawing to the next. */
export const movesOf = (frames) =>
  frames.slice(1).map((after, index) => moveBetween(frames[index], after));
