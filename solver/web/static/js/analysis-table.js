// The analysis board: either side may move, and every legal move shows its value.

import { analyse, clearAnalysis } from "./analysis.js";
import { HUMAN } from "./catalogue.js";
import { startsWith } from "./lines.js";
import { analysisLink, showAddress } from "./links.js";
import { showAlert } from "./notices.js";
import { recordedResult } from "./records.js";
import { Table } from "./table.js";

export class AnalysisTable extends Table {
  #best;
  /** Why the link could not be read whole. It stays in the address until the next change. */
  #damage;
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
    this.#damage = `This link was cut short at ${refusal}`;
  }

  /** Falls back on the empty board of the game that the link names, and then on classic. */
  refused(error) {
    const { start } = this.game;
    if (start === "classic") throw error;
    this.#damage ??= `This link cannot be read: ${error.message}`;
    const named = start.includes(":") ? start.split(":")[0] : "classic";
    this.update({ start: named, moves: [], ply: 0, lines: [], tags: {} });
  }

  async shown() {
    if (this.#damage) showAlert(this.#damage, this.signal, { lasting: true });
    else showAddress(analysisLink(this.study));
    this.#damage = undefined;
    this.#isOpen = true;
    const onResult = (result) => {
      this.#best = result.best_move;
      this.draw({ values: result.moves, best: result.best_move });
    };
    await analyse(this.frame, { onResult, follow: (line) => this.play(line) }, this.signal);
  }
}
