// What playing and analysing share: one line of moves, a place in it, and the work that it starts.

import { framesOf, Refusal } from "./api.js";
import { Board } from "./board.js";
import { HUMAN, yourSide } from "./catalogue.js";
import { byId } from "./dom.js";
import { analysisLink } from "./links.js";
import { drawMoves } from "./moves.js";
import { clearAlert, report, showAlert } from "./notices.js";
import { review } from "./review.js";
import { drawRules } from "./rules.js";
import { sound } from "./sound.js";
import { drawStatus } from "./status.js";

let current;
const board = new Board(byId("board"), (move) => current?.choose(move));

export const currentTable = () => current;

const moveBetween = (before, after) =>
  after.cell_names[after.cells.findIndex((mark, cell) => mark !== before.cells[cell])];

export class Table {
  /** `{start, first, moves, ply, players}`, where `ply` counts the moves on the board. */
  game;
  /** The drawing of each position of the game; undefined while the server is asked for them. */
  frames;
  #work = new AbortController();
  #moved = false;

  constructor(game) {
    this.game = game;
  }

  get frame() {
    return this.frames?.[this.game.ply];
  }

  get signal() {
    return this.#work.signal;
  }

  open() {
    current?.close();
    current = this;
    clearAlert();
    this.update({});
  }

  close() {
    this.#work.abort();
    current = undefined;
  }

  /** Every change goes through here, and aborts whatever was under way for the old state. */
  update(changes) {
    this.#work.abort();
    this.#work = new AbortController();
    this.game = { ...this.game, ...changes };
    this.frames = undefined;
    byId("board").setAttribute("aria-busy", true);
    this.changed();
    this.#load(this.signal).catch(report);
  }

  goTo(ply) {
    this.update({ ply: Math.max(0, Math.min(ply, this.game.moves.length)) });
  }

  choose(move) {
    if (!this.frame) return;
    const objection = this.objection(move);
    if (objection) {
      sound("illegal");
      showAlert(objection);
    } else {
      clearAlert();
      this.play([move]);
    }
  }

  objection(move) {
    return this.frame.illegal_moves[move];
  }

  play(line) {
    const moves = [...this.game.moves.slice(0, this.game.ply), ...line];
    this.#moved = true;
    const ply = moves.length;
    this.update(this.keepsLaterMoves(moves) ? { ply } : { moves, ply });
  }

  draw({ values, best, ...status } = {}) {
    const { moves, ply, players } = this.game;
    const playable = players[this.frame.to_move] === HUMAN;
    board.draw(this.frame, { lastMove: moves[ply - 1], values, best, playable });
    drawStatus(this.frame, players, status);
  }

  // What a kind of table may add.
  changed() {}
  async shown() {}
  refused(error) {
    throw error;
  }
  keepsLaterMoves() {
    return false;
  }

  async #load(signal) {
    let frames;
    try {
      frames = await framesOf(this.game, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.refused(error);
    }
    this.frames = frames;
    // A link may spell its moves in any way that the solver reads.
    this.game.moves = frames.slice(1).map((after, index) => moveBetween(frames[index], after));
    const name = this.frame.game;
    const goTo = (ply) => this.goTo(ply);
    for (const tab of byId("games").children) {
      tab.setAttribute("aria-pressed", tab.dataset.game === name);
    }
    byId("nav-analyse").href = analysisLink({ ...this.game, start: frames[0].position });
    this.draw();
    drawMoves(this.game, frames, goTo);
    byId("board").setAttribute("aria-busy", false);
    if (this.#moved) sound(this.#soundOfLastMove());
    this.#moved = false;
    const reviewing = review(this.game, frames, goTo, signal);
    await Promise.all([this.shown(), reviewing, drawRules(name, signal)]);
  }

  #soundOfLastMove() {
    const { outcome, boards } = this.frame;
    const before = this.frames[this.game.ply - 1] ?? this.frame;
    if (outcome === "draw") return "draw";
    if (outcome) return outcome === (yourSide(this.game.players) ?? outcome) ? "win" : "loss";
    return String(boards) === String(before.boards) ? before.to_move : "board";
  }
}
