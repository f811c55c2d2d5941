// Runs searches, one at a time. pool.js has the messages.

import { InputError, Kernel } from "./kernel.js";

const DEFAULT_SECONDS = 1;
const NO_LIMIT = -1;

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
/** @type {(message: import("./pool.js").Reply) => void} */
const send = (message) => (parent ?? self).postMessage(message);

/** @type {Kernel | undefined} */
let kernel;

/** @param {import("./types.js").MoveFields} fields */
function playerOf({ player = "best", skill }) {
  if (!skill) return player;
  if (["best", "level5"].includes(player)) return `skill${skill}`;
  throw new InputError(`only best has a skill, and ${player} has none`);
}

/** @param {import("./pool.js").Job} job */
async function work({ module, memory, route, fields, watched, file }) {
  kernel ??= await Kernel.start(module, (progress) => send({ progress }));
  kernel.setUp(fields);
  const { nodes = NO_LIMIT, depth = NO_LIMIT, book = true } = fields;
  const player = playerOf(fields);
  if (file) kernel.call("supply_file", file, file.length);
  const needs = kernel.call("missing_file", player, book);
  if (needs) return { needs };
  const time = fields.time ?? (nodes === NO_LIMIT && depth === NO_LIMIT ? DEFAULT_SECONDS : Infinity);
  const limits = [memory, time, nodes, depth];
  if (route === "move") {
    const seed = BigInt(fields.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
    return { answer: kernel.call("make_move", ...limits, player, seed) };
  }
  if (route === "review") return { answer: kernel.call("review_game", ...limits, book) };
  const { all = false, distance = false } = fields;
  return { answer: kernel.call("solve_position", ...limits, all, distance, book, watched) };
}

/** @param {import("./pool.js").Job} job */
function receive(job) {
  work(job).then(send, (error) =>
    send(error instanceof InputError ? { refusal: error.message } : { failure: String(error) }),
  );
}

if (parent) parent.on("message", receive);
else self.onmessage = (event) => receive(event.data);
