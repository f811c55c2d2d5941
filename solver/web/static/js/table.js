// What playing and analysing share: a tree of moves, a place in it, and the work that it starts.

import { framesOf, movesOf, Refusal } from "./api.js";
import { HUMAN, yourSide } from "./catalogue.js";
import { showShare } from "./dialogs.js";
import { byId } from "./dom.js";
import { drawLines, grown, isSameLine } from "./lines.js";
import { analysisLink } from "./links.js";
import { drawMoves } from "./moves.js";
import { clearAlert, report, showAlert } from "./notices.js";
import { writeRecord } from "./records.js";
import { review } from "./review.js";
import { drawRules } from "./rules.js";
import { sound } from "./sound.js";
import { board, Stage } from "./stage.js";
import { drawStatus } from "./status.js";

export class Table extends Stage {
  /** `{start, first, moves, ply, lines, players}`, where `ply` counts the moves on the board. */
  game;
  /** The drawing of each position of the game; undefined while the server is asked for them. */
  frames;
  #moved = false;

  constructor(game) {
    super();
    this.game = game;
  }

  get frame() {
    return this.frames?.[this.game.ply];
  }

  /** The game as links and records hold it. */
  get study() {
    return { ...this.game, start: this.frames[0].position };
  }

  open() {
    super.open(this.game.start);
    this.update({});
  }

  /** Every change goes through here. Whatever `moves` becomes, its old moves stay in `lines`. */
  update(changes) {
    this.renew();
    this.game = { ...this.game, ...changes };
    this.game.lines = grown(this.game);
    this.frames = undefined;
    this.changed();
    this.attempt(this.#load(this.signal));
  }

  /** Work that fails says why, and leaves no sign that it is still going on. */
  attempt(work) {
    const { signal } = this;
    work.catch((error) => {
      if (!signal.aborted && this.frame) this.draw();
      report(error);
    });
  }

  goTo(ply) {
    this.update({ ply: Math.max(0, Math.min(ply, this.game.moves.length)) });
  }

  choose(move) {
    if (!this.frame) return;
    const objection = this.objection(move);
    if (objection) {
      sound("illegal");
      showAlert(objection, this.signal);
    } else {
      clearAlert();
      this.play([move]);
    }
  }

  objection(move) {
    return this.frame.illegal_moves[move];
  }

  play(line, changes) {
    const moves = [...this.game.moves.slice(0, this.game.ply), ...line];
    this.#moved = true;
    this.update({ moves: this.lineThrough(moves), ply: moves.length, ...changes });
  }

  share() {
    if (!this.frame) return;
    const link = new URL(analysisLink(this.study), location.href).href;
    showShare(link, this.frame, writeRecord(this.study, this.frames.at(-1).outcome));
  }

  draw({ values, best, ...status } = {}) {
    const { moves, ply, players } = this.game;
    const playable = players[this.frame.to_move] === HUMAN;
    board.draw(this.frame, { lastMove: moves[ply - 1], values, best, playable });
    drawStatus(this.frame, players, { ...this.status(), ...status });
  }

  // What a kind of table may add.
  changed() {}
  async shown() {}
  status() {}
  cutShort() {}
  refused(error) {
    throw error;
  }
  lineThrough(moves) {
    return moves;
  }

  async #load(signal) {
    let frames, refusal;
    try {
      ({ frames, refusal } = await framesOf(this.game, signal));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.refused(error);
    }
    const name = frames[0].game;
    await this.prepare(name);
    signal.throwIfAborted();
    this.frames = frames;
    this.#respell(movesOf(frames));
    if (refusal) this.cutShort(refusal);
    const goTo = (ply) => this.goTo(ply);
    byId("nav-analyse").href = analysisLink(this.study);
    this.draw();
    drawMoves(this.game, frames, goTo);
    drawLines(this.game, (moves, ply) => this.update({ moves, ply }));
    this.reveal();
    this.settle();
    if (this.#moved) sound(this.#soundOfLastMove());
    this.#moved = false;
    const reviewing = review(this.game, frames, goTo, signal);
    await Promise.all([this.shown(), reviewing, drawRules(name, signal)]);
  }

  /** A link may spell its moves in any way that the solver reads, or end in some that it cannot. */
  #respell(moves) {
    const { lines, moves: given, ply } = this.game;
    const respelt = lines.map((line) => (isSameLine(line, given) ? moves : line));
    const kept = respelt.reduce((lines, moves) => grown({ ...this.game, lines, moves }), []);
    this.game = { ...this.game, moves, ply: Math.min(ply, moves.length), lines: kept };
  }

  #soundOfLastMove() {
    const { outcome, boards } = this.frame;
    const before = this.frames[this.game.ply - 1] ?? this.frame;
    if (outcome === "draw") return "draw";
    if (outcome) return outcome === (yourSide(this.game.players) ?? outcome) ? "win" : "loss";
    return String(boards) === String(before.boards) ? before.to_move : "board";
  }
}
