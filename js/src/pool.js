// Hands searches to workers. A worker cannot hear a message while it searches, and sharing memory
// with it would need special headers, so a search is aborted by ending its worker.

import { fileNamed } from "./files.js";
import { startWorker } from "./host.js";
import { InputError } from "./kernel.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {number} memory
 * @property {string} route
 * @property {any} fields
 * @property {boolean} watched whether to send progress
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}} [file] what the worker said it needs
 *
 * @typedef {{answer?: any, progress?: any, needs?: string, refusal?: InputError, failure?: string}} Reply
 */

/** One worker, with at most one job. */
class Hand {
  /** @type {(reply: Reply) => void} */
  receive = () => {};
  line = startWorker((error) => this.receive({ failure: error.message }));

  constructor() {
    this.line.listen((reply) => this.receive(reply));
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   * @param {import("./types.js").SearchOptions["onProgress"]} onProgress
   * @returns {Promise<Reply>}
   */
  run(job, signal, onProgress) {
    return new Promise((resolve, reject) => {
      /** @param {string} name */
      const supply = async (name) => this.line.send({ ...job, file: { name, bytes: await fileNamed(name) } });
      /** @param {Reply} reply */
      const handle = async (reply) => {
        if (reply.progress) onProgress?.(reply.progress);
        else if (reply.needs) await supply(reply.needs);
        else if (reply.failure) throw new Error(reply.failure);
        else resolve(reply);
      };
      this.receive = (reply) => void (signal.aborted || handle(reply).catch(reject));
      signal.onabort = () => reject(signal.reason);
      signal.throwIfAborted();
      this.line.keepAlive(true);
      this.line.send(job);
    });
  }
}

export class Pool {
  /** Last in, first out, so that a lone caller gets back the table that it has just filled. */
  #idle = /** @type {Hand[]} */ ([]);
  #waiting = /** @type {Set<() => void>} */ (new Set());
  #jobs = /** @type {Set<AbortController>} */ (new Set());
  #vacancies;

  /** @param {number} size */
  constructor(size) {
    this.#vacancies = size;
  }

  /**
   * @param {Job} job
   * @param {import("./types.js").SearchOptions} options
   */
  async run(job, { signal, onProgress }) {
    signal?.throwIfAborted();
    const own = new AbortController();
    const abort = () => own.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    this.#jobs.add(own);
    try {
      await this.#turn(own.signal);
      const { answer, refusal } = await this.#work(job, own.signal, onProgress);
      if (refusal) throw new InputError(refusal.reason, refusal);
      return answer;
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#jobs.delete(own);
    }
  }

  close() {
    for (const job of this.#jobs) job.abort(new DOMException("the solver was closed", "AbortError"));
    for (const hand of this.#idle.splice(0)) hand.line.end();
  }

  /** @param {AbortSignal} signal */
  async #turn(signal) {
    if (this.#vacancies) return void this.#vacancies--;
    await new Promise((resolve, reject) => {
      const wake = () => resolve(undefined);
      this.#waiting.add(wake);
      signal.onabort = () => this.#waiting.delete(wake) && reject(signal.reason);
    });
  }

  /** @type {Hand["run"]} */
  async #work(job, signal, onProgress) {
    let hand;
    try {
      hand = this.#idle.pop() ?? new Hand();
      const reply = await hand.run(job, signal, onProgress);
      hand.line.keepAlive(false);
      this.#idle.push(hand);
      return reply;
    } catch (error) {
      hand?.line.end();
      throw error;
    } finally {
      const [next] = this.#waiting;
      if (this.#waiting.delete(next)) next();
      else this.#vacancies++;
    }
  }
}
