// A game between people and computers. The first line that ends it gives its result, for good.

import { post, sleep } from "./api.js";
import { HUMAN, SIDES } from "./catalogue.js";
import { GAMES } from "./games.js";
import { askForGame } from "./dialogs.js";
import { byId, enable, say } from "./dom.js";
import { isSameLine } from "./lines.js";
import { analysisLink, playLink, showAddress } from "./links.js";
import { moveNumber } from "./moves.js";
import { showAlert } from "./notices.js";
import { reasonsFor } from "./reasons.js";
import { studyOf } from "./records.js";
import { saveSetting } from "./storage.js";
import { newId, removeGame, saveGame } from "./store.js";
import { Table } from "./table.js";
import { describe } from "./values.js";

// An instant reply is hard to follow, so a computer's move takes at least this many seconds.
const REPLY_SECONDS = 0.35;
const WATCH_SECONDS = 0.8;
// The tab that made the last change asks for the computer's move. It may have been closed.
const TAKE_OVER_SECONDS = 2;

export function emptyGame(name, choices = {}) {
  const players = { X: HUMAN, O: GAMES[name]?.own_opponent ?? "level3" };
  const empty = { start: name, first: "X", moves: [], ply: 0, lines: [], players, paused: false };
  return { id: newId(), view: "play", name, ...empty, date: new Date().toISOString(), ...choices };
}

export class PlayTable extends Table {
  /** The header's Analyse leads back to the analysis that was left, until this game is touched. */
  #leadsBack;

  constructor(game, { leadsBack = false } = {}) {
    super(game);
    this.#leadsBack = leadsBack;
    saveSetting("game", game.name);
  }

  get study() {
    return studyOf(this.game);
  }

  get isFinal() {
    return Boolean(this.game.outcome);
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
    return this.game.paused || this.#lookingBack;
  }

  /** The last position before this one in which a person was to move, or -1. */
  get #undoPly() {
    const isChoice = ({ to_move }) => this.game.players[to_move] === HUMAN;
    return this.frames.slice(0, this.game.ply).findLastIndex(isChoice);
  }

  update(changes) {
    this.#leadsBack = false;
    super.update(changes);
  }

  setUp() {
    const { name } = this.game;
    askForGame(GAMES[name]?.title ?? name, this.game, (choices) => this.restart(choices));
  }

  /** This game stays in the store, unless it has no moves. The browser's Back returns to it. */
  restart(choices) {
    this.follow();
    const { name, players, first, lines } = this.game;
    const game = emptyGame(name, { players, first, ...choices });
    saveGame(game);
    if (lines.length) history.pushState(null, "", playLink(name, game.id));
    else removeGame(this.game);
    new PlayTable(game).open();
  }

  analyse() {
    if (this.frame) location.hash = analysisLink(this.study);
  }

  undo() {
    if (this.frames && this.#undoPly >= 0) this.#playOn(this.#undoPly);
  }

  /** One button plays again, plays on and pauses, so that none has to appear or hide. */
  goOn() {
    if (this.frame?.outcome) this.restart();
    else if (!this.#waiting) this.update({ paused: this.#watching }); // even while a move is fetched
    else if (this.frame) this.#playOn(this.game.ply);
  }

  hint() {
    if (this.frame) this.attempt(this.#hint());
  }

  play(line) {
    super.play(line, { paused: false });
  }

  status() {
    const { ply, moves, lines, outcome } = this.game;
    if (this.#lookingBack) {
      return { title: ply ? `After ${moveNumber(ply - 1)} ${moves[ply - 1]}` : "The start" };
    }
    if (outcome && this.frame.outcome && !isSameLine(moves, lines[0])) {
      const result = outcome === "draw" ? "was a draw" : `was won by ${outcome}`;
      return { advice: `This is a variation. The game itself ${result}.` };
    }
    return { title: this.#computerToMove && this.#waiting ? "Paused" : "" };
  }

  objection(move) {
    if (!this.#computerToMove) return super.objection(move);
    return `It is the computer’s turn.${this.#waiting ? " Choose “Play on from here”." : ""}`;
  }

  isWorthKeeping() {
    return this.game.lines.length > 0;
  }

  changed() {
    showAddress(playLink(this.game.name, this.isStored ? this.game.id : undefined));
  }

  ended(outcome) {
    const { lines } = this.study;
    this.game = { ...this.game, lines, outcome, date: new Date().toISOString() };
    this.save();
  }

  refused(error) {
    const { name, start } = this.game;
    if (start === "classic") throw error;
    new PlayTable(emptyGame(start === name ? "classic" : name)).open();
    showAlert(`This game cannot be read: ${error.message}`);
  }

  async shown() {
    if (!this.#leadsBack) byId("nav-analyse").href = analysisLink(this.study);
    const { frame, signal } = this;
    const thinking = this.#computerToMove && !this.#waiting;
    enable("undo", this.#undoPly >= 0);
    enable("hint", !frame.outcome && !this.#computerToMove);
    const canPause = this.#watching && thinking;
    say(byId("go-on"), frame.outcome ? "Play again" : canPause ? "Pause" : "Play on from here");
    enable("go-on", Boolean(frame.outcome) || canPause || (this.#computerToMove && this.#waiting));
    if (!thinking) return;
    this.draw({ thinking });
    if (this.isFollowing) await sleep(TAKE_OVER_SECONDS, signal);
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

  async #hint() {
    enable("hint", false);
    this.draw({ thinking: true });
    const result = await post("solve", { position: this.frame.position }, this.signal);
    const best = result.best_move;
    const [{ sentence }] = await reasonsFor(result.position, [best], this.signal);
    this.draw({ best, advice: `Try ${best}: ${describe(result)}. ${sentence}` });
    enable("hint", true);
  }
}
