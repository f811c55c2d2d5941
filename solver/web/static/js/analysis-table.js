// The analysis board: either side may move, and every legal move shows its value.

import { analyse, clearAnalysis } from "./analysis.js";
import { HUMAN } from "./catalogue.js";
import { GAMES } from "./games.js";
import { startsWith } from "./lines.js";
import { analysisLink, showAddress } from "./links.js";
import { showAlert } from "./notices.js";
import { recordedResult } from "./records.js";
import { Table } from "./table.js";

export class AnalysisTable extends Table {
  #best;
  /** A link that could not be read whole stays in the address until the next change. */
  #isDamaged = false;
  #isOpen = false;

  constructor({ start, moves, ply, lines, tags }) {
    super({ start, moves, ply, lines, tags, players: { X: HUMAN, O: HUMAN } });
  }

  step() {
    if (this.#best) this.play([this.#best]);
  }

  lineThrough(moves) {
    return [this.game.moves, ...this.game.lines].find((line) => startsWith(line, moves)) ?? moves;
  }

  status() {
    const isAtEnd = this.game.ply === this.game.moves.length && !this.frame.outcome;
    const result = isAtEnd && recordedResult(this.game);
    const advice = result ? `The record ends here, with the result ${result}.` : "";
    return { names: this.game.tags, advice };
  }

  changed() {
    this.#best = undefined;
    clearAnalysis();
    if (this.#isOpen) showAddress(analysisLink(this.game));
  }

  cutShort(refusal) {
    this.#complain(`This link was cut short at ${refusal}`);
  }

  refused(error) {
    if (this.#isDamaged) throw error;
    const named = this.game.start.split(":")[0];
    const start = Object.hasOwn(GAMES, named) ? named : "classic";
    this.update({ start, moves: [], ply: 0, lines: [], tags: {} });
    this.#complain(`This link cannot be read: ${error.message}`);
  }

  #complain(text) {
    this.#isDamaged = true;
    showAlert(text, this.signal, { lasting: true });
  }

  async shown() {
    if (!this.#isDamaged) showAddress(analysisLink(this.study));
    this.#isDamaged = false;
    this.#isOpen = true;
    const onResult = (result) => {
      this.#best = result.best_move;
      this.draw({ values: result.moves, best: result.best_move });
    };
    await analyse(this.frame, { onResult, follow: (line) => this.play(line) }, this.signal);
  }
}
