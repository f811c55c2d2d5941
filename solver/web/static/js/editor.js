// @ts-check
// The position editor. It changes a canonical string, and the solver says whether that can arise.

import { asRefusal, postOnce, Refusal } from "./api.js";
import { HUMAN, other } from "./catalogue.js";
import { capitalised, enable, say } from "./dom.js";
import { element } from "./elements.js";
import { analysisLink, editorLink, showAddress } from "./links.js";
import { possibleBoards } from "./next-board.js";
import { report, showAlert } from "./notices.js";
import { drawStatus } from "./status.js";
import { board, Stage } from "./stage.js";

/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Draft The parts of a canonical string.
 * @property {string} game
 * @property {string[]} groups The rows, floors or boards. A board may end in its owner, as `=O`.
 * @property {string} side
 * @property {string} [forced] Ultimate's board, from 1, or `-`. Without it the marks decide.
 */

const CANONICAL = /^([^:]+):([XO.=/]+):([XO])(?::([1-9-]))?$/;
const LONGEST_QUOTE = 120; // characters, enough for any canonical string
const PEOPLE = { X: HUMAN, O: HUMAN };
const STATUS = { title: "Editing", advice: "Click a cell to place or remove a mark." };

const form = element("editor", HTMLFormElement);
const field = element("edit-text", HTMLInputElement);
const boards = element("edit-board", HTMLSelectElement);
const complaint = element("edit-text-error", HTMLElement);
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
const outline = ({ game, groups }) =>
  `${game} ${groups.map((group) => marksOf(group).replace(/[XO]/g, "."))}`;

/** @type {(board: string) => string} */
const boardInWords = (board) => (board === "-" ? "any open board" : `board ${board}`);
const either = new Intl.ListFormat("en", { type: "disjunction" });

/**
 * @typedef {object} Finding What the solver makes of a draft.
 * @property {string} words
 * @property {Frame} [frame] Its drawing, unless it is refused.
 * @property {string} [position] What to analyse, if the draft is complete.
 */

/** @type {(draft: Draft, hasBoards: boolean, signal: AbortSignal) => Promise<Finding>} */
async function examine(draft, hasBoards, signal) {
  /** @type {(forced?: string) => Promise<Frame>} */
  const ask = (forced) => postOnce("position", { position: write({ ...draft, forced }) }, signal);
  const frame = await ask(hasBoards ? (draft.forced ?? "-") : undefined).catch(asRefusal);
  if (frame instanceof Refusal) return { words: capitalised(frame.message) };
  const { position, outcome } = frame;
  const accepted = "This position can be analysed.";
  if (outcome) {
    const ending = outcome === "draw" ? "It is a draw." : `${outcome} has won.`;
    return { words: `${accepted} ${ending}`, frame, position };
  }
  if (!hasBoards) return { words: accepted, frame, position };

  const possible = await possibleBoards(draft, signal);
  const sentTo = either.format(possible.map(boardInWords));
  const sending = possible.length
    ? `The marks send ${draft.side} to ${sentTo}.`
    : "No game reaches these marks.";
  if (draft.forced) {
    if (possible.includes(position.slice(-1))) return { words: accepted, frame, position };
    return { words: `${sending} It can still be analysed as you have set it.`, frame, position };
  }
  if (possible.length !== 1) return { words: `Choose the board to play in. ${sending}`, frame };
  const decided = await ask(possible[0]);
  return { words: `${accepted} ${sending}`, frame: decided, position: decided.position };
}

export class Editor extends Stage {
  #start;
  /** @type {Frame | undefined} The empty board. */
  #empty;
  /** @type {Draft[]} Every draft so far, for Undo. */
  #drafts = [];
  #isSideChosen = false;
  #isBoardChosen = false;
  /** @type {"draft" | "unread" | "refused"} What the field holds. */
  #text = "draft";
  /** @type {Promise<unknown>} Each edit waits for the one before it. */
  #edits = Promise.resolve();
  /** @type {Promise<Finding> | undefined} */
  #finding;
  /** @type {Map<string, string | null>} Who has won each small board that the solver has drawn. */
  #outcomes = new Map();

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
    say(complaint, "");
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#edit();
    };
    form.onchange = ({ target }) => this.#readControl(target);
    field.oninput = () => {
      this.#text = "unread";
      say(complaint, "");
      enable("edit-done", true);
    };
    this.#edits = this.#load().catch(report);
  }

  /** @param {string} name of a cell */
  choose(name) {
    const tool = radios("tool").value;
    this.#edit(({ groups, side, forced }, empty) => {
      const cell = empty.cell_names.indexOf(name);
      const width = empty.cells.length / groups.length;
      const [group, place] = [Math.floor(cell / width), cell % width];
      const marks = [...marksOf(groups[group])];
      const mark = marks[place] === tool ? "." : tool;
      if (mark === marks[place]) return;
      const passesTurn = !this.#isSideChosen && [mark, marks[place]].includes(".");
      this.#change({
        groups: groups.with(group, marks.with(place, mark).join("")),
        side: passesTurn ? other(side) : side,
        forced: this.#isBoardChosen ? forced : undefined,
      });
    });
  }

  clear() {
    this.#edit((_, empty) => {
      this.#isSideChosen = this.#isBoardChosen = false;
      this.#change({ ...read(empty.position), forced: undefined });
    });
  }

  undo() {
    this.#edit(() => {
      if (this.#drafts.length > 1) this.#drafts.pop();
      this.#show().catch(report);
    });
  }

  finish() {
    this.#edit(async () => {
      const { position } = (await this.#finding) ?? {};
      if (position && this.#text === "draft") location.hash = analysisLink({ start: position });
    });
  }

  /**
   * Whatever has been typed is read first, even if the field still has the focus.
   * @param {(draft: Draft, empty: Frame) => unknown} [action]
   */
  #edit(action) {
    const act = async () => {
      if (this.#draft && this.#text === "unread") await this.#readText(this.#draft.game);
      this.signal.throwIfAborted();
      if (this.#draft && this.#empty) await action?.(this.#draft, this.#empty);
    };
    this.#edits = this.#edits.then(act).catch(report);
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
    if (!this.#start.includes(":")) this.#drafts[0].forced = undefined;
    this.#show().catch(report);
  }

  /** @param {Draft} draft */
  #fits(draft) {
    const hasBoards = Boolean(this.#empty?.boards.length);
    return outline(draft) === outline(this.#drafts[0]) && (hasBoards || !draft.forced);
  }

  /** @param {EventTarget | null} control */
  #readControl(control) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) return;
    const { name, value } = control;
    this.#edit(({ forced }) => {
      if (control === boards) {
        this.#isBoardChosen = value !== "";
        this.#change({ forced: value || undefined });
      } else if (name === "side") {
        this.#isSideChosen = true;
        this.#change({ side: value, forced: this.#isBoardChosen ? forced : undefined });
      }
    });
  }

  /**
   * Takes any spelling of a position, or says why not until something else is typed.
   * @param {string} game
   */
  async #readText(game) {
    const text = field.value;
    this.#text = "refused"; // until it is known better
    let typed = read(text);
    if (!typed || !this.#fits(typed)) {
      /** @type {(fields: object) => Promise<Frame>} */
      const ask = (fields) => postOnce("position", { position: text, ...fields }, this.signal);
      let frame = await ask({ game }).catch(asRefusal);
      if (frame instanceof Refusal && frame.code === "disagreement") {
        frame = await ask({}).catch(asRefusal);
      }
      if (frame instanceof Refusal) {
        say(complaint, `“${text.slice(0, LONGEST_QUOTE)}” was not used: ${frame.message}`);
        return enable("edit-done", false);
      }
      if (frame.game !== game) {
        location.hash = editorLink(frame.position);
        return this.close();
      }
      typed = read(frame.position);
    }
    this.#change({ ...typed });
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    if (this.#draft) this.#drafts.push({ ...this.#draft, ...changes });
    this.#show().catch(report);
  }

  async #show() {
    const [draft, empty] = [this.#draft, this.#empty];
    if (!draft || !empty) return;
    const hasBoards = empty.boards.length > 0;
    this.renew();
    const { signal } = this;
    showAddress(editorLink(write(draft)));
    if (this.#text !== "unread") {
      this.#text = "draft";
      field.value = write(draft);
    }
    radios("side").value = draft.side;
    boards.value = draft.forced ?? "";
    element("edit-board-label", HTMLElement).hidden = !hasBoards;
    enable("edit-undo", this.#drafts.length > 1);
    enable("edit-done", true); // A press waits for the solver's answer, and is not lost.
    say(verdict, "");
    this.#draw(draft, empty);
    this.reveal();

    this.#finding = examine(draft, hasBoards, signal);
    const { words, frame, position } = await this.#finding;
    signal.throwIfAborted();
    frame?.boards.forEach((outcome, index) => this.#outcomes.set(draft.groups[index], outcome));
    const completed = { ...draft, forced: draft.forced ?? (position && read(position)?.forced) };
    this.#draw(completed, empty);
    if (this.#text === "draft") {
      field.value = write(completed);
      enable("edit-done", Boolean(position));
    }
    say(verdict, words);
    verdict.classList.toggle("error", !position);
    this.settle();
  }

  /** @type {(draft: Draft, empty: Frame) => void} */
  #draw(draft, empty) {
    const { groups, side, forced } = draft;
    const frame = {
      ...empty,
      position: write(draft),
      cells: [...groups.map(marksOf).join("")],
      boards: empty.boards.map((_, index) => this.#outcomes.get(groups[index]) ?? null),
      to_move: side,
      legal_moves: empty.cell_names.filter((name) => name.startsWith(`${forced}-`)),
    };
    board.draw(frame, { editing: true });
    drawStatus(frame, PEOPLE, STATUS);
  }
}

for (let number = 1; number <= 9; number++) boards.add(new Option(`${number}`));
