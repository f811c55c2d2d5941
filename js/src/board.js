// <ttt-board>: a game on top of the board that draws it. board-types.d.ts documents the element.

import { html } from "./board/dom.js";
import { BoardView, isLostByLine } from "./board/view.js";
import { plain } from "./fields.js";
import { load } from "./index.js";
import { asCell } from "./kernel.js";
import { judge } from "./puzzle.js";

/** @import { Drawing, Player, Solution, Solver } from "./types.js" */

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

/** @type {(frame: Drawing, visitor?: string) => string} */
function standing(frame, visitor) {
  const { outcome, to_move } = frame;
  if (!outcome) return to_move === visitor ? `Your turn, as ${to_move}.` : `${to_move} to move.`;
  if (outcome === "draw") return "It’s a draw.";
  const why = isLostByLine(frame) ? `${outcome === "X" ? "O" : "X"} made a line. ` : "";
  return why + (outcome === visitor ? "You win!" : `${outcome} wins.`);
}

export class TttBoard extends BoardView {
  static observedAttributes = SETTINGS;

  /** @type {Record<string, any>} */
  #settings = {};
  /** @type {Drawing | undefined} Undefined until the start has been read. */
  #frame;
  /** @type {string | undefined} */
  #lastMove;
  /** The side to move at the start. */
  #first = "X";
  /** What was said of the visitor's last move in a puzzle. */
  #verdict = "";
  #takesMoves = false;
  #work = new AbortController();
  #status = html("p", { role: "status" });
  #button = html("button", { part: "button", hidden: "" });

  static {
    // Frameworks set properties, which can also hold arrays.
    for (const name of SETTINGS) {
      Object.defineProperty(this.prototype, name, {
        get() {
          const unset = FLAGS.includes(name) ? false : null;
          return plain(/** @type {TttBoard} */ (this).#settings[name]) ?? unset;
        },
        set(value) {
          // A template gives "" for a flag that is written with no value.
          const isOn = value === "" || Boolean(value);
          /** @type {TttBoard} */ (this).#set(name, FLAGS.includes(name) ? isOn : value);
        },
      });
    }
  }

  constructor() {
    super();
    const line = html("div", { class: "status", part: "status" }, this.#status, this.#button);
    this.shadowRoot?.append(line);
    this.addEventListener("choose", (event) => {
      const { cell } = /** @type {CustomEvent} */ (event).detail;
      if (!this.#takesMoves || !this.#frame?.legal_cells.includes(cell)) return;
      this.#run((solver, signal) => this.#visitorsMove(solver, cell, signal));
    });
    this.#button.addEventListener("click", () => {
      /** @type {HTMLElement} */ (this.shadowRoot?.querySelector('[tabindex="0"]'))?.focus();
      if (this.#frame?.outcome) this.restart();
      else this.#run();
    });
  }

  connectedCallback() {
    // A property that was set before this module came hides the accessor.
    for (const name of SETTINGS.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#run();
  }

  disconnectedCallback() {
    this.#work.abort();
  }

  /** @type {(name: string, old: string | null, text: string | null) => void} */
  attributeChangedCallback(name, _old, text) {
    this.#set(name, FLAGS.includes(name) ? text !== null : text);
  }

  get current() {
    return structuredClone(this.#frame) ?? null;
  }

  restart() {
    this.#frame = undefined;
    this.#run();
  }

  /** @type {(name: string, value: unknown) => void} */
  #set(name, value) {
    // A framework may give an equal array each time that it renders.
    const [old, given] = [this.#settings[name], plain(value)];
    if (JSON.stringify(given, asCell) === JSON.stringify(old, asCell)) return;
    this.#settings[name] = given;
    if (RESTARTING.includes(name)) this.restart();
    else this.#run();
  }

  /** @returns {Player | undefined} */
  get #opponent() {
    const { opponent, puzzle } = this.#settings;
    if (opponent === "human") return undefined;
    return opponent || (puzzle ? "best" : undefined);
  }

  /** The visitor's side, if a computer has the other. */
  get #visitor() {
    if (!this.#opponent) return undefined;
    const side = String(this.#settings.side || this.#first).toUpperCase();
    if (side !== "X" && side !== "O") throw new Error('side must be "X" or "O"');
    return side;
  }

  get #time() {
    const { time } = this.#settings;
    return time || time === 0 ? Number(time) : null;
  }

  /**
   * Drops whatever was under way, takes the step if there is one, and plays on.
   * @param {(solver: Solver, signal: AbortSignal) => Promise<void>} [step]
   */
  async #run(step) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#takesMoves = false;
    if (!this.isConnected) return;
    this.#button.hidden = true;
    this.setAttribute("aria-busy", "true");
    if (!this.#frame) this.#say("Loading…");
    try {
      const solver = await sharedSolver();
      signal.throwIfAborted();
      await step?.(solver, signal);
      await this.#playOn(solver, signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @type {(solver: Solver, signal: AbortSignal) => Promise<void>} */
  async #playOn(solver, signal) {
    let frame = this.#frame ?? (await this.#start(solver, signal));
    const time = this.#time;
    if (!frame.outcome && this.#opponent && frame.to_move !== this.#visitor) {
      this.#show(frame, `${frame.to_move} is thinking…`);
      const fields = { position: frame.position, player: this.#opponent, time };
      const { move, position } = await solver.move(fields, { signal });
      frame = await solver.position({ position });
      this.#advance(frame, /** @type {string} */ (move), signal);
    }
    this.#takesMoves = !frame.outcome;
    this.#show(frame, standing(frame, this.#visitor));
    this.setAttribute("aria-busy", "false");
    if (frame.outcome) return this.#offer("Play again");
    if (!this.#settings.analysis || this.#settings.puzzle) return;
    const onProgress = (/** @type {Solution} */ { moves, best_move }) =>
      this.draw(frame, { lastMove: this.#lastMove, playable: true, values: moves, best: best_move });
    const fields = { position: frame.position, all: true, time };
    const answer = await solver.solve(fields, { signal, onProgress });
    if (!signal.aborted) onProgress(answer);
  }

  /** @type {(solver: Solver, signal: AbortSignal) => Promise<Drawing>} */
  async #start(solver, signal) {
    const { position, game, moves } = this.#settings;
    const fields = { position: position || game || "classic", game: game || null, moves };
    const frame = await solver.position(fields);
    signal.throwIfAborted();
    this.#first = frame.to_move;
    this.#lastMove = undefined;
    this.#verdict = "";
    return (this.#frame = frame);
  }

  /** @type {(solver: Solver, cell: number, signal: AbortSignal) => Promise<void>} */
  async #visitorsMove(solver, cell, signal) {
    const { position, cell_names, to_move } = /** @type {Drawing} */ (this.#frame);
    const move = cell_names[cell];
    const after = await solver.position({ position, moves: [cell] });
    signal.throwIfAborted();
    if (!this.#settings.puzzle) return this.#advance(after, move, signal);

    this.draw(after, { lastMove: move });
    this.#say(`Checking ${move}…`);
    const solve = (/** @type {string} */ position) =>
      solver.solve({ position, distance: true, time: this.#time }, { signal });
    const { correct, words } = judge(await solve(position), await solve(after.position));
    signal.throwIfAborted();
    this.#verdict = `${move} ${words}`;
    if (correct !== false) return this.#advance(after, move, signal, { correct });
    this.#verdict += " Try another move.";
    this.#tell("move", { move, cell, by: to_move, position, correct });
    signal.throwIfAborted();
  }

  /**
   * Makes a move part of the game. A listener may start another game, which aborts the signal.
   * @param {Drawing} frame after the move
   * @param {string} move
   * @param {AbortSignal} signal
   * @param {{correct?: boolean | null}} [judged]
   */
  #advance(frame, move, signal, judged = {}) {
    signal.throwIfAborted();
    const { position, outcome, cell_names, cells } = frame;
    const cell = cell_names.indexOf(move);
    this.#frame = frame;
    this.#lastMove = move;
    this.draw(frame, { lastMove: move });
    this.#tell("move", { move, cell, by: cells[cell], position, ...judged });
    if (outcome) this.#tell("end", { outcome, position });
    signal.throwIfAborted();
  }

  /** @type {(frame: Drawing, words: string) => void} */
  #show(frame, words) {
    this.draw(frame, { lastMove: this.#lastMove, playable: this.#takesMoves });
    this.#say(`${this.#verdict} ${words}`.trim());
  }

  /**
   * A screen reader repeats every write, even of the same words.
   * @param {string} words
   */
  #say(words) {
    if (this.#status.textContent !== words) this.#status.textContent = words;
  }

  /** @param {string} action */
  #offer(action) {
    this.#button.textContent = action;
    this.#button.hidden = false;
  }

  /** @type {(name: string, detail: object) => void} */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** @param {Error} error */
  #fail(error) {
    // The board must show neither a move that was not made, nor the game before a refused one.
    if (this.#frame) this.draw(this.#frame, { lastMove: this.#lastMove });
    else this.clear();
    this.#say(error.message);
    this.setAttribute("aria-busy", "false");
    if (error.name !== "InputError") this.#offer("Try again");
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}

// Two bundles on one page may each hold this module.
if (!globalThis.customElements?.get("ttt-board")) {
  globalThis.customElements?.define("ttt-board", TttBoard);
}
