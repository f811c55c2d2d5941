// @ts-check
// A game or a puzzle on a board that draws it. It is what <ttt-board> plays in the npm package, and
// in the page's puzzles. js/src/board-types.d.ts documents its settings and events.

import { html } from "./dom.js";
import { judge } from "./puzzle.js";
import { isLostByLine } from "./view.js";

/** @import { Drawing, Player, Solution } from "../../../../../js/src/types.js" */
/** @typedef {Pick<import("../../../../../js/src/types.js").Solver, "position" | "solve" | "move">} Solver */

/** @type {(frame: Drawing, visitor?: string) => string} */
function standing(frame, visitor) {
  const { outcome, to_move } = frame;
  if (!outcome) return to_move === visitor ? `Your turn, as ${to_move}.` : `${to_move} to move.`;
  if (outcome === "draw") return "It’s a draw.";
  const why = isLostByLine(frame) ? `${outcome === "X" ? "O" : "X"} made a line. ` : "";
  return why + (outcome === visitor ? "You win!" : `${outcome} wins.`);
}

export class Game {
  /** @type {Record<string, any>} After a change, call `restart` or `resume`. */
  settings = {};
  #view;
  #getSolver;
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

  /**
   * @param {import("./view.js").BoardView} view
   * @param {() => Promise<Solver>} getSolver
   */
  constructor(view, getSolver) {
    this.#view = view;
    this.#getSolver = getSolver;
    const line = html("div", { class: "status", part: "status" }, this.#status, this.#button);
    this.#view.shadowRoot?.append(line);
    this.#view.addEventListener("choose", (event) => {
      const { cell } = /** @type {CustomEvent} */ (event).detail;
      if (!this.#takesMoves || !this.#frame?.legal_cells.includes(cell)) return;
      this.#run((solver, signal) => this.#visitorsMove(solver, cell, signal));
    });
    this.#button.addEventListener("click", () => {
      /** @type {HTMLElement} */ (this.#view.shadowRoot?.querySelector('[tabindex="0"]'))?.focus();
      if (this.#frame?.outcome) this.restart();
      else this.#run();
    });
  }

  get current() {
    return structuredClone(this.#frame) ?? null;
  }

  restart() {
    this.#frame = undefined;
    this.#run();
  }

  resume() {
    this.#run();
  }

  stop() {
    this.#work.abort();
  }

  /** @returns {Player | undefined} */
  get #opponent() {
    const { opponent, puzzle } = this.settings;
    if (opponent === "human") return undefined;
    return opponent || (puzzle ? "best" : undefined);
  }

  /** The visitor's side, if a computer has the other. */
  get #visitor() {
    if (!this.#opponent) return undefined;
    const side = String(this.settings.side || this.#first).toUpperCase();
    if (side !== "X" && side !== "O") throw new Error('side must be "X" or "O"');
    return side;
  }

  get #time() {
    const { time } = this.settings;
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
    if (!this.#view.isConnected) return;
    this.#button.hidden = true;
    this.#view.setAttribute("aria-busy", "true");
    if (!this.#frame) this.#say("Loading…");
    try {
      const solver = await this.#getSolver();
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
    this.#view.setAttribute("aria-busy", "false");
    if (frame.outcome) return this.#offer("Play again");
    if (!this.settings.analysis || this.settings.puzzle) return;
    const onProgress = (/** @type {Solution} */ { moves, best_move }) =>
      this.#view.draw(frame, { lastMove: this.#lastMove, playable: true, values: moves, best: best_move });
    const fields = { position: frame.position, all: true, time };
    const answer = await solver.solve(fields, { signal, onProgress });
    if (!signal.aborted) onProgress(answer);
  }

  /** @type {(solver: Solver, signal: AbortSignal) => Promise<Drawing>} */
  async #start(solver, signal) {
    const { position, game, moves } = this.settings;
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
    if (!this.settings.puzzle) return this.#advance(after, move, signal);

    this.#view.draw(after, { lastMove: move });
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
    this.#view.draw(frame, { lastMove: move });
    this.#tell("move", { move, cell, by: cells[cell], position, ...judged });
    if (outcome) this.#tell("end", { outcome, position });
    signal.throwIfAborted();
  }

  /** @type {(frame: Drawing, words: string) => void} */
  #show(frame, words) {
    this.#view.draw(frame, { lastMove: this.#lastMove, playable: this.#takesMoves });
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
    this.#view.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** @param {Error} error */
  #fail(error) {
    // The board must show neither a move that was not made, nor the game before a refused one.
    if (this.#frame) this.#view.draw(this.#frame, { lastMove: this.#lastMove });
    else this.#view.clear();
    this.#say(error.message);
    this.#view.setAttribute("aria-busy", "false");
    if (error.name !== "InputError") this.#offer("Try again");
    this.#view.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}
