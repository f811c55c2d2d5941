// The analysis board: either side may move, and every legal move shows its value.

import { analyse, clearAnalysis } from "./analysis.js";
import { Refusal } from "./api.js";
import { HUMAN } from "./catalogue.js";
import { byId } from "./dom.js";
import { isSameLine, startsWith } from "./lines.js";
import { analysisLink, showAddress } from "./links.js";
import { showAlert } from "./notices.js";
import { recordedResult, studyOf } from "./records.js";
import { newId, storedGame, storedGames } from "./store.js";
import { checked } from "./studies.js";
import { Table } from "./table.js";

const content = ({ start, lines, tags = {} }) => JSON.stringify([start, lines, tags]);

/** Whether a stored analysis has all that a study has. */
const holds = (game, study) =>
  game?.view === "analyse" &&
  content({ ...game, lines: [] }) === content({ ...study, lines: [] }) &&
  study.lines.every((line) => game.lines.some((own) => startsWith(own, line)));

function damageOf({ isCut }, fault) {
  if (fault?.ply !== undefined) return `This link was cut short at ${fault.text}`;
  if (isCut) return "This link was cut short, so some of its moves or tags may be missing.";
  return fault && `This link’s result was left out: ${fault.text}`;
}

/** As much of a link as can be read. Failing its position, the game that it names; then classic. */
async function readable(link, signal) {
  try {
    const { study, fault } = await checked(link, signal);
    return { study, damage: damageOf(link, fault) };
  } catch (error) {
    if (!(error instanceof Refusal) || link.start === "classic") throw error;
    const start = link.start.includes(":") ? link.start.split(":")[0] : "classic";
    const { study } = await readable({ start, moves: [] }, signal);
    return { study, damage: `This link cannot be read: ${error.message}` };
  }
}

export class AnalysisTable extends Table {
  #link;
  #best;
  /** Why the link could not be read whole. It stays in the address until the next change. */
  #damage;

  constructor(link) {
    super({ start: link.start });
    this.#link = link;
  }

  begin() {
    clearAnalysis();
    this.attempt(this.#begin(this.signal));
  }

  /** The link's analysis may be in the store already: under the link's id, or just as it is. */
  async #begin(signal) {
    const { study, damage } = await readable(this.#link, signal);
    const named = storedGame(this.#link.id);
    const isSame = (game) => game.view === "analyse" && content(game) === content(study);
    const stored = holds(named, study) ? named : storedGames().find(isSame);
    const [players, date] = [{ X: HUMAN, O: HUMAN }, new Date().toISOString()];
    const fresh = { id: newId(), view: "analyse", ...study, players, date };
    this.#damage = damage;
    this.take(stored ? { ...stored, moves: study.moves, ply: study.ply } : fresh);
    if (!stored && !damage) this.save();
    super.begin();
  }

  update(changes) {
    this.#damage = undefined;
    super.update(changes);
  }

  goTo(ply) {
    if (this.game.id) super.goTo(ply); // Without one, the link has not been read yet.
  }

  /** An empty board is not, and nor is a look at a game that the store has. */
  isWorthKeeping() {
    const { start, lines } = this.game;
    if (!lines.length && !/[XO]/.test(start.split(":")[1])) return false;
    const own = content(this.game);
    return !storedGames().some((game) => game.view === "play" && content(studyOf(game)) === own);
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
    const link = analysisLink(this.game, this.isStored ? this.game.id : undefined);
    byId("nav-analyse").href = link;
    if (!this.#damage) showAddress(link);
  }

  ended(outcome) {
    if (!isSameLine(this.game.moves, this.game.lines[0] ?? [])) return;
    this.game = { ...this.game, outcome };
    this.save();
  }

  async shown() {
    if (this.#damage) showAlert(this.#damage, this.signal, { lasting: true });
    const onResult = (result) => {
      this.#best = result.best_move;
      this.draw({ values: result.moves, best: result.best_move });
    };
    await analyse(this.frame, { onResult, follow: (line) => this.play(line) }, this.signal);
  }
}
