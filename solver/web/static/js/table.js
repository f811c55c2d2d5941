// What playing and analysing share: a tree of moves, a place in it, and the work that it starts.

import { framesOf, Refusal } from "./api.js";
import { HUMAN, yourSide } from "./catalogue.js";
import { showShare } from "./dialogs.js";
import { byId, say } from "./dom.js";
import { drawLines, grown, isSameLine, startsWith } from "./lines.js";
import { analysisLink } from "./links.js";
import { drawMoves } from "./moves.js";
import { clearAlert, report, showAlert } from "./notices.js";
import { recordedResult, writeRecord } from "./records.js";
import { review } from "./review.js";
import { drawRules } from "./rules.js";
import { sound } from "./sound.js";
import { board, Stage } from "./stage.js";
import { drawStatus } from "./status.js";
import { noteShown, saveGame, storedGame } from "./store.js";

// The solver usually answers sooner, and then nothing needs to be said.
const PATIENCE_MS = 300;

export class Table extends Stage {
  /** A Game, as types.js describes it. */
  game;
  /** The drawing of each position of the game; undefined while the server is asked for them. */
  frames;
  /** Whether another tab made the last change. */
  isFollowing = false;
  #moved = false;
  /** What the store held when this tab last looked, as JSON. */
  #stored;
  /** The drawing that is on the board, and the moves that led to it. */
  #drawn;

  constructor(game) {
    super();
    this.take(game);
  }

  take(game) {
    this.game = game;
    this.#stored = JSON.stringify(storedGame(game.id));
  }

  get frame() {
    return this.frames?.[this.game.ply];
  }

  /** The game as links and records hold it. */
  get study() {
    return this.game;
  }

  get isStored() {
    return this.#stored !== undefined;
  }

  open() {
    super.open(this.game.start);
    this.begin();
  }

  begin() {
    this.#show({ ...this.game, lines: grown(this.game) });
  }

  /**
   * Every change goes through here. Whatever `moves` becomes, its old moves stay in `lines`.
   * A change to a game that has gone on in another tab is dropped.
   */
  update(changes) {
    if (this.follow()) return;
    this.isFollowing = false;
    const date = this.isFinal ? this.game.date : new Date().toISOString();
    this.game = { ...this.game, date, ...changes };
    this.game.lines = grown(this.game);
    this.save();
    this.#show(this.game);
  }

  /** Takes up the game as another tab has left it, if one has changed it. */
  follow() {
    const stored = storedGame(this.game.id);
    if (!stored || JSON.stringify(stored) === this.#stored) return false;
    this.take(stored);
    this.isFollowing = true;
    this.#show(stored);
    return true;
  }

  save() {
    if (!this.isStored && !this.isWorthKeeping()) return;
    saveGame(this.game);
    this.#stored = JSON.stringify(this.game);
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
    showShare(link, this.frame, writeRecord(this.study));
  }

  draw({ values, best, ...status } = {}) {
    const { moves, ply, players } = this.game;
    const playable = players[this.frame.to_move] === HUMAN;
    this.#drawn = { frame: this.frame, moves: moves.slice(0, ply) };
    board.draw(this.frame, { lastMove: moves[ply - 1], values, best, playable });
    drawStatus(this.frame, players, { ...this.status(), ...status });
  }

  // What a kind of table may add.
  get isFinal() {
    return false;
  }
  isWorthKeeping() {}
  changed() {}
  async shown() {}
  status() {}
  /** The line on show ends the game. */
  ended() {}
  refused(error) {
    throw error;
  }
  lineThrough(moves) {
    return moves;
  }

  #show(game) {
    this.renew();
    this.game = game;
    this.frames = undefined;
    noteShown(game);
    this.changed();
    const { signal } = this;
    setTimeout(() => signal.aborted || this.frames || this.#drawWaiting(), PATIENCE_MS);
    this.attempt(this.#load(signal));
  }

  /** Only the solver knows what a move leads to, but its mark can be drawn without it. */
  #drawWaiting() {
    if (!this.#drawn) return;
    const { frame, moves: before } = this.#drawn;
    const moves = this.game.moves.slice(0, this.game.ply);
    const lastMove = isSameLine(before, moves.slice(0, -1)) ? moves.at(-1) : undefined;
    const cells = frame.cells.map((mark, cell) =>
      frame.cell_names[cell] === lastMove ? frame.to_move : mark,
    );
    board.draw({ ...frame, cells, legal_moves: [] }, { lastMove });
    say(byId("headline"), "Waiting…");
    say(byId("hint-box"), "The game goes on when the solver answers.");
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
    this.game = { ...this.game, name, start: frames[0].position };
    if (refusal) this.#cutShort(refusal);
    const { outcome } = frames.at(-1);
    if (outcome && !this.game.outcome && !this.isFollowing) {
      if (this.follow()) return;
      this.ended(outcome);
    }
    const goTo = (ply) => this.goTo(ply);
    this.draw();
    drawMoves(this.game, frames, goTo);
    drawLines(this.game, (moves, ply) => this.update({ moves, ply }));
    this.reveal();
    this.settle();
    if (this.#moved) sound(this.#soundOfLastMove());
    this.#moved = false;
    const isOver = Boolean(outcome || recordedResult(this.game));
    const reviewing = review({ ...this.game, isOver }, frames, goTo, signal);
    await Promise.all([this.shown(), reviewing, drawRules(name, signal)]);
  }

  #cutShort(refusal) {
    const moves = this.game.moves.slice(0, this.frames.length - 1);
    const illegal = this.game.moves.slice(0, this.frames.length);
    const lines = grown({ moves, lines: this.game.lines.filter((l) => !startsWith(l, illegal)) });
    this.game = { ...this.game, moves, lines, ply: Math.min(this.game.ply, moves.length) };
    showAlert(`The saved game was cut short at ${refusal}`);
  }

  #soundOfLastMove() {
    const { outcome, boards } = this.frame;
    const before = this.frames[this.game.ply - 1] ?? this.frame;
    if (outcome === "draw") return "draw";
    if (outcome) return outcome === (yourSide(this.game.players) ?? outcome) ? "win" : "loss";
    return String(boards) === String(before.boards) ? before.to_move : "board";
  }
}
