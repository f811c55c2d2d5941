// The analysis board: either side may move, and every legal move shows its value.

import { analyse, clearAnalysis } from "./analysis.js";
import { HUMAN } from "./catalogue.js";
import { showLink } from "./dialogs.js";
import { analysisLink } from "./links.js";
import { showAlert } from "./notices.js";
import { Table } from "./table.js";

export class AnalysisTable extends Table {
  #best;

  constructor({ start, moves, ply }) {
    super({ start, moves, ply, players: { X: HUMAN, O: HUMAN } });
  }

  step() {
    if (this.#best) this.play([this.#best]);
  }

  share() {
    if (this.frame) showLink(this.frame.position);
  }

  keepsLaterMoves(moves) {
    return moves.every((move, index) => move === this.game.moves[index]);
  }

  changed() {
    this.#best = undefined;
    clearAnalysis();
  }

  refused(error) {
    showAlert(`This link cannot be read: ${error.message}`);
    this.update({ start: "classic", moves: [], ply: 0 });
  }

  async shown() {
    const link = analysisLink({ ...this.game, start: this.frames[0].position });
    const onResult = (result) => {
      this.#best = result.best_move;
      this.draw({ values: result.moves, best: result.best_move });
    };
    history.replaceState(null, "", link);
    await analyse(this.frame, { onResult, follow: (line) => this.play(line) }, this.signal);
  }
}
