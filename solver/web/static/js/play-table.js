// A game between people and computers. Each game keeps its own across reloads.

import { post, sleep } from "./api.js";
import { HUMAN, SIDES } from "./catalogue.js";
import { GAMES } from "./games.js";
import { askForGame } from "./dialogs.js";
import { byId, enable, say } from "./dom.js";
import { showAlert } from "./notices.js";
import { addResult, savedGame, saveGame, saveSetting } from "./storage.js";
import { Table } from "./table.js";
import { describe } from "./values.js";

// An instant reply is hard to follow, so a computer's move takes at least this many seconds.
const REPLY_SECONDS = 0.35;
const WATCH_SECONDS = 0.8;

const noMoves = () => ({ moves: [], ply: 0, lines: [], paused: false, recorded: false });
const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

function emptyGame(name) {
  const players = { X: HUMAN, O: GAMES[name]?.own_opponent ?? "level3" };
  return { start: name, first: "X", players, ...noMoves() };
}

/** Gives every field a value, so that as the changes of an update it replaces a game whole. */
const whole = (game) => ({ ...noMoves(), ...game, id: game.id ?? newId() });

export class PlayTable extends Table {
  #name;
  /** What the browser held when this tab last looked, as JSON. */
  #stored;
  /** Another tab made the last change, and it is the one to ask the computer for a move. */
  #following = false;

  constructor(name) {
    const saved = savedGame(name);
    super(whole(saved ?? emptyGame(name)));
    this.#name = name;
    this.#stored = JSON.stringify(saved);
    saveSetting("game", name);
  }

  get study() {
    return { ...super.study, tags: this.game.players };
  }

  get #watching() {
    return SIDES.every((side) => this.game.players[side] !== HUMAN);
  }

  get #computerToMove() {
    return !this.frame.outcome && this.game.players[this.frame.to_move] !== HUMAN;
  }

  get #lookingBack() {
    return this.game.ply < this.game.moves.length;
  }

  get #waiting() {
    return this.game.paused || this.#following || this.#lookingBack;
  }

  /** The last position before this one in which a person was to move, or -1. */
  get #undoPly() {
    const isChoice = ({ to_move }) => this.game.players[to_move] === HUMAN;
    return this.frames.slice(0, this.game.ply).findLastIndex(isChoice);
  }

  /** A change to a game that has gone on in another tab is dropped. */
  update(changes) {
    if (this.follow()) return;
    this.#following = false;
    super.update(changes);
  }

  /** Takes up the game as another tab has left it, if one has changed it. */
  follow() {
    const saved = savedGame(this.#name);
    if (!saved || JSON.stringify(saved) === this.#stored) return false;
    this.#stored = JSON.stringify(saved);
    this.#following = true;
    super.update(whole(saved));
    return true;
  }

  setUp() {
    const title = GAMES[this.#name]?.title ?? this.#name;
    askForGame(title, this.game, (choices) => this.restart(choices));
  }

  restart(choices) {
    this.#replaceGame({ ...this.game, start: this.#name, ...noMoves(), id: newId(), ...choices });
  }

  bringBack() {
    if (this.game.previous) this.#replaceGame(whole(this.game.previous));
  }

  undo() {
    if (this.frames && this.#undoPly >= 0) this.#playOn(this.#undoPly);
  }

  /** One button plays again, plays on and pauses, so that none has to appear or hide. */
  goOn() {
    if (!this.frame) return;
    if (this.frame.outcome) this.restart();
    else if (this.#waiting) this.#playOn(this.game.ply);
    else this.update({ paused: true });
  }

  hint() {
    if (this.frame) this.attempt(this.#hint());
  }

  play(line) {
    super.play(line, { paused: false, recorded: false });
  }

  status() {
    const { ply, moves } = this.game;
    if (this.#lookingBack) return { title: `Move ${ply} of ${moves.length}` };
    return { title: this.#computerToMove && this.#waiting ? "Paused" : "" };
  }

  objection(move) {
    if (!this.#computerToMove) return super.objection(move);
    return `It is the computer’s turn.${this.#waiting ? " Choose “Play on from here”." : ""}`;
  }

  changed() {
    if (this.#following) return;
    saveGame(this.#name, this.game);
    this.#stored = JSON.stringify(savedGame(this.#name));
  }

  cutShort(refusal) {
    showAlert(`The saved game was cut short at ${refusal}`);
  }

  refused(error) {
    if (this.game.start !== this.#name || this.game.first !== "X") this.restart({ first: "X" });
    else if (this.#name !== "classic") new PlayTable("classic").open();
    showAlert(`The saved game cannot be read: ${error.message}`);
  }

  async shown() {
    this.#record();
    const { frame, signal } = this;
    const thinking = this.#computerToMove && !this.#waiting;
    enable("undo", this.#undoPly >= 0);
    enable("hint", !frame.outcome && !this.#computerToMove);
    enable("bring-back", Boolean(this.game.previous));
    const canPause = this.#watching && thinking;
    say(byId("go-on"), frame.outcome ? "Play again" : canPause ? "Pause" : "Play on from here");
    enable("go-on", Boolean(frame.outcome) || canPause || (this.#computerToMove && this.#waiting));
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

  #playOn(ply) {
    this.update({ moves: this.game.moves.slice(0, ply), ply, paused: false });
  }

  /** The game that is replaced is kept, unless it had no moves. */
  #replaceGame(game) {
    const { previous, ...replaced } = this.game;
    const kept = replaced.lines.length ? replaced : previous;
    this.conceal();
    this.update({ ...game, previous: kept?.id === game.id ? undefined : kept });
  }

  #record() {
    const { game, outcome } = this.frames.at(-1);
    if (!outcome || this.game.recorded || this.#following) return;
    const { id, start, moves, lines, players } = this.study;
    addResult({ id, game, start, moves, lines, players, outcome, date: new Date().toISOString() });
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
