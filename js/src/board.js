// <ttt-board>: a game on top of the board that draws it. board-types.d.ts documents the element.

import { Game } from "./board/game.js";
import { BoardView } from "./board/view.js";
import { plain } from "./fields.js";
import { load } from "./index.js";
import { asCell } from "./kernel.js";

/** @import { Solver } from "./types.js" */

const MEMORY_MIB = 64; // phones end a page that takes much more
const SETTINGS = ["position", "game", "moves", "opponent", "side", "time", "analysis", "puzzle"];
const FLAGS = ["analysis", "puzzle"];
// A change to any other setting leaves the marks where they are.
const RESTARTING = ["position", "game", "moves", "puzzle"];

/** @type {Promise<Solver> | undefined} */
let loading;

/** All the boards of a page share one solver, and so its workers. */
function sharedSolver() {
  loading ??= load({ memory: MEMORY_MIB });
  loading.catch(() => (loading = undefined));
  return loading;
}

export class TttBoard extends BoardView {
  static observedAttributes = SETTINGS;

  #game = new Game(this, sharedSolver);

  static {
    // Frameworks set properties, which can also hold arrays.
    for (const name of SETTINGS) {
      Object.defineProperty(this.prototype, name, {
        get() {
          const unset = FLAGS.includes(name) ? false : null;
          return plain(/** @type {TttBoard} */ (this).#game.settings[name]) ?? unset;
        },
        set(value) {
          // A template gives "" for a flag that is written with no value.
          const isOn = value === "" || Boolean(value);
          /** @type {TttBoard} */ (this).#set(name, FLAGS.includes(name) ? isOn : value);
        },
      });
    }
  }

  connectedCallback() {
    // A property that was set before this module came hides the accessor.
    for (const name of SETTINGS.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#game.resume();
  }

  disconnectedCallback() {
    this.#game.stop();
  }

  /** @type {(name: string, old: string | null, text: string | null) => void} */
  attributeChangedCallback(name, _old, text) {
    this.#set(name, FLAGS.includes(name) ? text !== null : text);
  }

  get current() {
    return this.#game.current;
  }

  restart() {
    this.#game.restart();
  }

  /** @type {(name: string, value: unknown) => void} */
  #set(name, value) {
    // A framework may give an equal array each time that it renders.
    const [old, given] = [this.#game.settings[name], plain(value)];
    if (JSON.stringify(given, asCell) === JSON.stringify(old, asCell)) return;
    this.#game.settings[name] = given;
    if (RESTARTING.includes(name)) this.#game.restart();
    else this.#game.resume();
  }
}

// Two bundles on one page may each hold this module.
if (!globalThis.customElements?.get("ttt-board")) {
  globalThis.customElements?.define("ttt-board", TttBoard);
}
