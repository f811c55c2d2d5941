// One instance of the WebAssembly. csrc/library/wasm.pyx has the functions that it calls.

export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} reason
   * @param {import("./types.js").Particulars | null} [particulars] of a refused position or move
   */
  constructor(reason, particulars) {
    const { code, detail, option, choices = [] } = particulars ?? {};
    const ways = choices.length ? choices.map((choice) => `${option}: "${choice}"`) : [option];
    const hasField = option && option !== "marks";
    super(hasField ? `${reason}; say what is meant with ${ways.join(" or ")}` : reason);
    this.reason = reason;
    this.code = code;
    this.detail = detail;
    this.option = option;
    this.choices = choices;
  }
}

const INFER_SIDE = -1;
const NO_BOARD_GIVEN = -2;
// The kernel numbers these from 1, with 0 for none.
const ORDERS = ["boards", "rows"];
const NOTATIONS = ["standard", "codingame", "cells"];

/** @type {(choices: string[], choice?: string | null) => number} */
const numberOf = (choices, choice) => choices.indexOf(choice ?? "") + 1;

/**
 * JSON would refuse a bigint, and write NaN as null, which is an empty cell.
 * @param {string} _key
 * @param {unknown} item
 */
export function asCell(_key, item) {
  if (typeof item === "bigint") return Number(item);
  return typeof item === "number" && !Number.isFinite(item) ? String(item) : item;
}

/** @typedef {string | number | bigint | boolean | Uint8Array} Argument */

export class Kernel {
  /** @type {any} */
  #exports;

  /**
   * @param {WebAssembly.Module} module
   * @param {(soFar: import("./types.js").Solution) => void} [progress]
   */
  static async start(module, progress) {
    const kernel = new Kernel();
    const host = {
      seconds: () => performance.now() / 1000,
      progress: (/** @type {number} */ json) => progress?.(JSON.parse(kernel.#text(json))),
    };
    kernel.#exports = (await WebAssembly.instantiate(module, { host })).exports;
    kernel.#exports._initialize();
    return kernel;
  }

  /**
   * @param {string} name
   * @param {...Argument} values
   */
  call(name, ...values) {
    /** @type {number[]} */
    const blocks = [];
    try {
      const json = this.#exports[name](...values.map((value) => this.#pass(value, blocks)));
      if (!json) throw this.#refusal();
      return JSON.parse(this.#text(json));
    } finally {
      blocks.forEach((block) => this.#exports.free(block));
    }
  }

  /**
   * Makes the position of a request the one that later calls are about.
   * @param {import("./types.js").PositionFields} fields
   */
  setUp({ position, game, to_move, board, order, moves, notation, ...others }) {
    if (Object(others).marks) throw new InputError("marks is read only by the server");
    const text = typeof position === "string" ? position : JSON.stringify(position, asCell);
    const side = to_move ? "XO".indexOf(to_move) : INFER_SIDE;
    const hints = [typeof game === "string", game ?? "", side, board ?? NO_BOARD_GIVEN];
    try {
      this.call("set_position", text, ...hints, numberOf(ORDERS, order));
    } catch (error) {
      if (!(error instanceof InputError) || error.code !== "needs-board") throw error;
      const inText = "end with :SIDE:BOARD (1-9, or - for any)";
      const advice = text === position ? inText : "give board, 0-8 or -1 for any";
      throw new InputError(`${error.reason}: ${advice}`, error);
    }
    this.#play(moves ?? "", notation ?? null, numberOf(ORDERS, order));
  }

  /**
   * @param {string | (string | number)[]} moves
   * @param {string | null} notation
   * @param {number} order
   */
  #play(moves, notation, order) {
    if (typeof moves === "string") {
      this.call("play_named", moves, numberOf(NOTATIONS, notation), order);
    } else if ((notation ?? "standard") !== "standard" || !moves.some(Number.isInteger)) {
      // Only as a whole can the list show in which notation its numbers are.
      this.#play(JSON.stringify(moves.map(String)), notation, order);
    } else {
      for (const move of moves) {
        if (typeof move === "number") this.call("play_numbered", move);
        else this.#play([move], "standard", order);
      }
    }
  }

  #refusal() {
    const reason = this.#text(this.#exports.refusal());
    return new InputError(reason, JSON.parse(this.#text(this.#exports.refusal_data())));
  }

  /**
   * @param {Argument} value
   * @param {number[]} blocks
   */
  #pass(value, blocks) {
    // A zero byte would end the text early, and so change what is asked.
    if (typeof value === "string") value = new TextEncoder().encode(`${value.replaceAll("\0", "?")}\0`);
    if (!(value instanceof Uint8Array)) return value;
    const block = this.#exports.malloc(value.length) >>> 0;
    if (!block) throw new Error("the system refused the memory");
    blocks.push(block);
    new Uint8Array(this.#exports.memory.buffer).set(value, block);
    return block;
  }

  /** @param {number} address */
  #text(address) {
    const bytes = new Uint8Array(this.#exports.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
