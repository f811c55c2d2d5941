// @ts-check
// The position editor. It changes a canonical string, and the solver says whether that can arise.

import { postOnce, Refusal } from "./api.js";
import { HUMAN, other } from "./catalogue.js";
import { capitalised, enable, say } from "./dom.js";
import { element } from "./elements.js";
import { analysisLink, editorLink, showAddress } from "./links.js";
import { report, showAlert } from "./notices.js";
import { drawStatus } from "./status.js";
import { board, Stage } from "./stage.js";

/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Draft The parts of a canonical string.
 * @property {string} game
 * @property {string[]} groups The rows, floors or boards. A board may end in its owner, as `=O`.
 * @property {string} side
 * @property {string} [forced] Ultimate's board, from 1, or `-`.
 */

const CANONICAL = /^([^:]+):([XO.=/]+):([XO])(?::([1-9-]))?$/;
const PEOPLE = { X: HUMAN, O: HUMAN };
const STATUS = { title: "Editing", advice: "Click a cell to place or remove a mark." };

const form = element("editor", HTMLFormElement);
const field = element("edit-text", HTMLInputElement);
const boards = element("edit-board", HTMLSelectElement);
const verdict = element("edit-verdict", HTMLElement);
/** @type {(name: string) => RadioNodeList} */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @type {(text: string) => Draft | undefined} */
function read(text) {
  const [, game, cells, side, forced] = text.trim().match(CANONICAL) ?? [];
  return game ? { game, groups: cells.split("/"), side, forced } : undefined;
}

/** @type {(draft: Draft) => string} */
const write = ({ game, groups, side, forced }) =>
  [game, groups.join("/"), side, forced].filter(Boolean).join(":");

/** @type {(group: string) => string} */
const marksOf = (group) => group.replace(/=[XO]$/, "");

/** @type {(draft: Draft) => string} */
const outline = ({ game, groups, forced }) =>
  `${game} ${groups.map((group) => marksOf(group).replace(/[XO]/g, "."))} ${Boolean(forced)}`;

export class Editor extends Stage {
  #start;
  /** @type {Frame | undefined} The empty board. */
  #empty;
  /** @type {Draft[]} Every draft so far, for Undo. */
  #drafts = [];
  #isSideChosen = false;

  /** @param {string} start */
  constructor(start) {
    super();
    this.#start = start;
  }

  get #draft() {
    return this.#drafts.at(-1);
  }

  open() {
    super.open(this.#start);
    for (const id of ["edit-done", "edit-undo"]) enable(id, false);
    form.onsubmit = (event) => event.preventDefault();
    form.onchange = ({ target }) => this.#readControl(target);
    this.#load().catch(report);
  }

  /** @param {string} name of a cell */
  choose(name) {
    if (!this.#draft || !this.#empty) return;
    const { groups, side } = this.#draft;
    const cell = this.#empty.cell_names.indexOf(name);
    const width = this.#empty.cells.length / groups.length;
    const [group, place] = [Math.floor(cell / width), cell % width];
    const marks = [...marksOf(groups[group])];
    const tool = radios("tool").value;
    const mark = marks[place] === tool ? "." : tool;
    if (mark === marks[place]) return;
    const passesTurn = !this.#isSideChosen && [mark, marks[place]].includes(".");
    const changed = groups.with(group, marks.with(place, mark).join(""));
    this.#change({ groups: changed, side: passesTurn ? other(side) : side });
  }

  clear() {
    this.#isSideChosen = false;
    if (this.#empty) this.#change({ ...read(this.#empty.position) });
  }

  undo() {
    if (this.#drafts.length > 1) this.#drafts.pop();
    this.#show().catch(report);
  }

  finish() {
    if (this.#draft) location.hash = analysisLink({ start: write(this.#draft) });
  }

  async #load() {
    /** @type {(position: string) => Promise<Frame>} */
    const ask = (position) => postOnce("position", { position }, this.signal);
    const given = read(this.#start);
    let first;
    try {
      first = await ask(given?.game ?? this.#start);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showAlert(`This link cannot be read: ${error.message}`);
      first = await ask("classic");
    }
    const empty = await ask(first.game);
    await this.prepare(empty.game);
    this.#empty = empty;
    this.#drafts = [/** @type {Draft} */ (read(first.position))];
    if (given && this.#fits(given)) this.#drafts = [given];
    else if (given?.game === empty.game) showAlert("This link’s cells do not fit its game.");
    await this.#show();
  }

  /** @param {Draft} draft */
  #fits(draft) {
    return outline(draft) === outline(this.#drafts[0]);
  }

  /** @param {EventTarget | null} control */
  #readControl(control) {
    if (!this.#draft) return;
    if (control === field) {
      const typed = read(field.value);
      if (typed && this.#fits(typed)) return this.#change(typed);
      showAlert("This is not a canonical string of this game. Paste reads the other spellings.");
      field.value = write(this.#draft);
    } else if (control === boards) {
      this.#change({ forced: boards.value });
    } else if (radios("side").value !== this.#draft.side) {
      this.#isSideChosen = true;
      this.#change({ side: radios("side").value });
    }
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    if (this.#draft) this.#drafts.push({ ...this.#draft, ...changes });
    this.#show().catch(report);
  }

  async #show() {
    if (!this.#draft || !this.#empty) return;
    const { groups, side, forced } = this.#draft;
    const position = write(this.#draft);
    this.renew();
    showAddress(editorLink(position));
    field.value = position;
    radios("side").value = side;
    boards.value = forced ?? "-";
    element("edit-board-label", HTMLElement).hidden = !forced;
    enable("edit-undo", this.#drafts.length > 1);
    enable("edit-done", false);

    const cells = [...groups.map(marksOf).join("")];
    const lit = this.#empty.cell_names.filter((name) => name.startsWith(`${forced}-`));
    const frame = { ...this.#empty, position, cells, to_move: side, legal_moves: lit };
    board.draw(frame, { editing: true });
    drawStatus(frame, PEOPLE, STATUS);
    this.reveal();
    await this.#judge(position);
    this.settle();
  }

  /** @param {string} position */
  async #judge(position) {
    say(verdict, "");
    try {
      /** @type {Frame} */
      const { outcome } = await postOnce("position", { position }, this.signal);
      const ending = outcome === "draw" ? " It is a draw." : outcome && ` ${outcome} has won.`;
      say(verdict, `This position can be analysed.${ending ?? ""}`);
      verdict.classList.remove("error");
      enable("edit-done", true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(verdict, capitalised(error.message));
      verdict.classList.add("error");
    }
  }
}

for (let number = 1; number <= 9; number++) boards.add(new Option(`${number}`));
