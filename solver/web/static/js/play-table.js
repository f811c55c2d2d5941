// A game between people and computers. Each of the six games keeps its own across reloads.

import { post, sleep } from "./api.js";
import { HUMAN, SIDES } from "./catalogue.js";
import { GAMES } from "./games.js";
import { askForGame } from "./dialogs.js";
import { byId, enable } from "./dom.js";
import { report, showAlert } from "./notices.js";
import { addResult, savedGame, saveGame, saveSetting } from "./storage.js";
import { Table } from "./table.js";
import { describe } from "./values.js";

// An instant reply is hard to follow, so a computer's move takes at least this many seconds.
const REPLY_SECONDS = 0.35;
const WATCH_SECONDS = 0.8;

function emptyGame(name) {
  const players = { X: HUMAN, O: GAMES[name].own_opponent ?? "level3" };
  return { start: name, first: "X", moves: [], ply: 0, players };
}

export class PlayTable extends Table {
  #name;
  #paused = false;

  constructor(name) {
    super(savedGame(name) ?? emptyGame(name));
    this.#name = name;
    saveSetting("game", name);
  }

  get #watching() {
    return SIDES.every((side) => this.game.players[side] !== HUMAN);
  }

  get #computerToMove() {
    return !this.frame.outcome && this.game.players[this.frame.to_move] !== HUMAN;
  }

  /** A computer waits while an earlier move is looked at, since its reply would erase the rest. */
  get #waiting() {
    return this.#paused || this.game.ply < this.game.moves.length;
  }

  /** The last position before this one in which a person was to move, or -1. */
  get #undoPly() {
    const isChoice = ({ to_move }) => this.game.players[to_move] === HUMAN;
    return this.frames.slice(0, this.game.ply).findLastIndex(isChoice);
  }

  setUp() {
    askForGame(GAMES[this.#name].title, this.game, (choices) => this.restart(choices));
  }

  restart(choices) {
    this.#paused = false;
    this.update({ start: this.#name, moves: [], ply: 0, ...choices });
  }

  undo() {
    if (this.frames && this.#undoPly >= 0) this.playOn(this.#undoPly);
  }

  playOn(ply = this.game.ply) {
    this.#paused = false;
    this.update({ moves: this.game.moves.slice(0, ply), ply });
  }

  pause() {
    this.#paused = true;
    this.update({});
  }

  hint() {
    if (this.frame) this.#hint().catch(report);
  }

  play(line) {
    this.game.recorded = false;
    super.play(line);
  }

  objection(move) {
    if (!this.#computerToMove) return super.objection(move);
    return `It is the computer’s turn.${this.#waiting ? " Choose “Play on from here”." : ""}`;
  }

  changed() {
    saveGame(this.#name, this.game);
  }

  refused(error) {
    showAlert(`The saved game cannot be read: ${error.message}`);
    const { players, ...empty } = emptyGame(this.#name);
    this.update(empty);
  }

  async shown() {
    this.#record();
    const { frame, signal } = this;
    const thinking = this.#computerToMove && !this.#waiting;
    enable("undo", this.#undoPly >= 0);
    enable("hint", !frame.outcome && !this.#computerToMove);
    byId("undo").hidden = byId("hint").hidden = this.#watching;
    byId("pause").hidden = !(this.#watching && thinking);
    byId("resume").hidden = !(this.#computerToMove && this.#waiting);
    byId("again").hidden = !frame.outcome;
    if (!thinking) return;
    this.draw({ thinking });
    const question = { position: frame.position, player: this.game.players[frame.to_move] };
    const [reply] = await Promise.all([
      post("move", question, signal),
      sleep(this.#watching ? WATCH_SECONDS : REPLY_SECONDS, signal),
    ]);
    signal.throwIfAborted();
    this.play([reply.move]);
  }

  #record() {
    const { game, outcome } = this.frames.at(-1);
    if (!outcome || this.game.recorded) return;
    const { moves, players } = this.game;
    const date = new Date().toISOString();
    addResult({ game, start: this.frames[0].position, moves, players, outcome, date });
    this.game.recorded = true;
    this.changed();
  }

  async #hint() {
    enable("hint", false);
    this.draw({ thinking: true });
    const result = await post("solve", { position: this.frame.position }, this.signal);
    this.draw({ best: result.best_move, advice: `Try ${result.best_move}: ${describe(result)}.` });
    enable("hint", true);
  }
}
