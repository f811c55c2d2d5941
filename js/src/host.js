// What Node and browsers do differently. Bundlers must see no import of Node's own modules.

import { WORKER_SOURCE } from "./built.js";

const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** @type {string | undefined} */
let workerAddress;

/**
 * The line to a worker.
 * @typedef {object} Line
 * @property {(message: unknown) => void} send
 * @property {(receive: (message: any) => void) => void} listen
 */

/**
 * A worker starts from its text. Bundlers have no common way to point at a worker's file, and a
 * browser would refuse one from another host.
 * @param {(error: Error) => void} fail
 * @returns {Line & {end: () => void, keepAlive: (wanted: boolean) => void}}
 */
export function startWorker(fail) {
  if (threads) {
    // Flags such as --input-type are for the main script, and would stop the worker.
    const thread = new threads.Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
    thread.on("error", fail);
    return {
      send: (message) => thread.postMessage(message),
      listen: (receive) => thread.on("message", receive),
      end: () => thread.terminate(),
      keepAlive: (wanted) => (wanted ? thread.ref() : thread.unref()),
    };
  }
  workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(workerAddress);
  const refused = "cannot start the solver's worker: the page must allow worker-src blob:";
  worker.onerror = (event) => fail(new Error(event.message ?? refused));
  return {
    send: (message) => worker.postMessage(message),
    listen: (receive) => (worker.onmessage = (event) => receive(event.data)),
    end: () => worker.terminate(),
    keepAlive: () => {},
  };
}
