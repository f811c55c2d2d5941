// What Node and browsers do differently. Bundlers must see no import of Node's own modules.

import { FILES } from "./files.js";

const builtin = globalThis.process?.getBuiltinModule;
const threads = builtin?.("node:worker_threads");

/**
 * The line to a worker.
 * @typedef {object} Line
 * @property {(message: unknown) => void} send
 * @property {(receive: (message: any) => void) => void} listen
 */

/**
 * @param {(error: Error) => void} fail
 * @returns {Line & {end: () => void, keepAlive: (wanted: boolean) => void}}
 */
export function startWorker(fail) {
  if (threads) {
    // Flags such as --input-type are for the main script, and would stop the worker.
    const { url } = import.meta;
    const thread = new threads.Worker(new URL("./worker.js", url), { execArgv: [] });
    thread.on("error", fail);
    return {
      send: (message) => thread.postMessage(message),
      listen: (receive) => thread.on("message", receive),
      end: () => thread.terminate(),
      keepAlive: (wanted) => (wanted ? thread.ref() : thread.unref()),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(new Error(event.message ?? "cannot load the solver's worker"));
  return {
    send: (message) => worker.postMessage(message),
    listen: (receive) => (worker.onmessage = (event) => receive(event.data)),
    end: () => worker.terminate(),
    keepAlive: () => {},
  };
}

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const fetched = new Map();

/**
 * A file of the package, checked, since a damaged book would give wrong answers as proven.
 * @param {string} name
 */
export function fileNamed(name) {
  const bytes = fetched.get(name) ?? read(name);
  fetched.set(name, bytes);
  bytes.catch(() => fetched.delete(name));
  return bytes;
}

/** @param {string} name */
async function read(name) {
  const { url, integrity } = FILES[name];
  try {
    if (!builtin || url.protocol !== "file:") {
      return new Uint8Array(await (await fetch(url, { integrity })).arrayBuffer());
    }
    const bytes = await builtin("node:fs/promises").readFile(url);
    const digest = builtin("node:crypto").createHash("sha256").update(bytes).digest("base64");
    if (`sha256-${digest}` !== integrity) throw new Error("its checksum is wrong");
    return new Uint8Array(bytes);
  } catch (cause) {
    throw new Error(`cannot load ${name}: it is missing or damaged`, { cause });
  }
}
