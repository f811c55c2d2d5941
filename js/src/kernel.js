// One instance of the WebAssembly. csrc/library/wasm.pyx has the functions that it calls.

export class InputError extends Error {
  name = "InputError";
}

const INFER_SIDE = -1;
const NO_BOARD_GIVEN = -2;
const READ_BY_PYTHON = ["order", "marks", "notation"];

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
      if (!json) throw new InputError(this.#text(this.#exports.refusal()));
      return JSON.parse(this.#text(json));
    } finally {
      blocks.forEach((block) => this.#exports.free(block));
    }
  }

  /**
   * Makes the position of a request the one that later calls are about.
   * @param {import("./types.js").PositionFields} fields
   */
  setUp({ position, game, to_move, board, moves, ...others }) {
    for (const name of READ_BY_PYTHON) {
      if (Object(others)[name]) throw new InputError(`${name} is read only by the server`);
    }
    if (typeof position !== "string") throw new InputError("an array is read only by the server");
    const side = to_move ? "XO".indexOf(to_move) : INFER_SIDE;
    const wanted = game && this.call("set_position", game.trim(), INFER_SIDE, NO_BOARD_GIVEN);
    const found = this.call("set_position", position.trim(), side, board ?? NO_BOARD_GIVEN);
    if (wanted && wanted !== found) throw new InputError(`the position is ${found}, not ${wanted}`);
    for (const move of [moves ?? []].flat()) {
      this.call(typeof move === "number" ? "play_numbered" : "play_named", move);
    }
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
