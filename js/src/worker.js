// Runs searches, one at a time. pool.js has the messages.

import { InputError, Kernel } from "./kernel.js";
import { DEFAULT_SECONDS } from "./requests.js";

const NO_LIMIT = -1;
// The kernel's integers hold these, and no search reaches them.
const MOST_NODES = 2 ** 62;
const MOST_DEPTH = 2 ** 30;

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
/** @type {(message: import("./pool.js").Reply) => void} */
const send = (message) => (parent ?? self).postMessage(message);

/** @type {Kernel | undefined} */
let kernel;

/** @param {WebAssembly.Module} module */
const start = (module) => Kernel.start(module, (progress) => send({ progress }));

/** @param {import("./pool.js").Job} job */
async function work({ module, memory, route, fields, watched, file }) {
  const isKernel = file?.name.endsWith(".wasm");
  if (file && isKernel) kernel = await start(await WebAssembly.compile(file.bytes));
  kernel ??= await start(module);
  kernel.setUp(fields);
  const { player = "best", skill, book = route === "move" } = fields;
  kernel.call("set_player", player.trim().toLowerCase(), `${skill ?? ""}`);
  if (file && !isKernel) kernel.call("supply_file", file.bytes, file.bytes.length);
  const needs = kernel.call("missing_file", book);
  if (needs) return { needs };
  const nodes = Math.min(fields.nodes ?? NO_LIMIT, MOST_NODES);
  const depth = Math.min(fields.depth ?? NO_LIMIT, MOST_DEPTH);
  const time = fields.time ?? (nodes === NO_LIMIT && depth === NO_LIMIT ? DEFAULT_SECONDS : Infinity);
  const limits = [memory, time, nodes, depth];
  const seed = BigInt(fields.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
  if (route === "move") return { answer: kernel.call("make_move", ...limits, seed) };
  if (route === "puzzle") return { answer: kernel.call("make_puzzle", ...limits, seed, fields.win_in) };
  if (route === "review") return { answer: kernel.call("review_game", ...limits, book) };
  const { all, distance } = fields;
  return { answer: kernel.call("solve_position", ...limits, all, distance, book, watched) };
}

/** @param {import("./pool.js").Job} job */
function receive(job) {
  work(job).then(send, (error) =>
    send(error instanceof InputError ? { refusal: { ...error } } : { failure: String(error) }),
  );
}

if (parent) parent.on("message", receive);
else self.onmessage = (event) => receive(event.data);
