// Calls to the server. Each waits out a busy or absent server until its signal is aborted.

import { attempt } from "./backend.js";
import { showConnection } from "./notices.js";

const CACHE_SIZE = 2000;
const ABSENT = "The server is not answering. Your game is kept, and goes on when it is back.";
const BUSY = "The server is busy. Trying again…";
const FAILED = "The server failed to answer; its terminal says why. Your game is kept.";

export class Refusal extends Error {}

export async function sleep(seconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  signal.throwIfAborted();
}

export async function post(route, body, signal) {
  for (;;) {
    const { response, text } = await attempt(route, body, signal);
    // This drops a reply that arrives after an undo or a new game.
    signal.throwIfAborted();
    // A proxy answers 502 or 504 for a server that has gone.
    if (response && response.status <= 500) {
      showConnection("");
      if (response.ok) return JSON.parse(text);
      if (response.status === 500) throw new Error(FAILED);
      throw new Refusal(JSON.parse(text).detail);
    }
    showConnection(response?.status === 503 ? BUSY : ABSENT);
    await sleep(Number(response?.headers.get("Retry-After") ?? 1), signal);
  }
}

export const listGames = () => post("games", undefined, new AbortController().signal);

const cache = new Map();

/** `post`, for a question whose first answer stays good. */
export async function postOnce(route, body, signal) {
  const key = JSON.stringify([route, body]);
  const answer = cache.get(key) ?? (await post(route, body, signal));
  cache.delete(key);
  cache.set(key, answer);
  if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value);
  return answer;
}

/** The drawing of every position of a game, from its start to its last move. */
export async function framesOf({ start, first, moves }, signal) {
  const after = (count) =>
    postOnce("position", { position: start, to_move: first, moves: moves.slice(0, count) }, signal);
  // The whole game goes first, so that a bad one costs a single request.
  const last = await after(moves.length);
  const earlier = await Promise.all(moves.map((_, count) => after(count)));
  signal.throwIfAborted();
  return [...earlier, last];
}
