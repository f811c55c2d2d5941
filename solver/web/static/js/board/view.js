// @ts-check
// The part of <ttt-board> that needs no solver: it draws a position, and reports the chosen cell.
// The npm package has a copy of this folder, and joins this and game.js in js/src/board.js.

import { html, mark, svg } from "./dom.js";
import { layoutOf, placeOnScreen } from "./layout.js";
import { STYLES } from "./styles.js";
import { badge, describe } from "./values.js";

/**
 * What is drawn of an answer of /api/position.
 * @typedef {object} Frame
 * @property {string} game
 * @property {string} position
 * @property {string} to_move
 * @property {string | null} outcome
 * @property {number[]} shape
 * @property {string[]} cells
 * @property {string[]} cell_names
 * @property {string[]} legal_moves
 * @property {(string | null)[]} boards
 * @property {number[]} winning_cells
 * @property {number[][]} winning_lines
 * @property {number[][]} winning_board_lines
 * @property {number[][]} made_lines
 *
 * @typedef {object} Extras
 * @property {string} [lastMove]
 * @property {(import("./values.js").Worth & {move: string})[]} [values]
 * @property {string | null} [best]
 * @property {boolean} [playable] whether the legal cells invite a press
 * @property {boolean} [editing] whether all do; ultimate's boards then show their numbers
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const MOST_COLUMNS_ON_A_PHONE = 10;
const FINGER_PIXELS = 24; // the least target of WCAG 2.2

/**
 * The labels of rows and columns hang on the first cell of each.
 * @type {(name: string, index: number, layout: import("./layout.js").Layout) => HTMLElement[]}
 */
function axesOf(name, index, { kind, columns }) {
  if (kind === "nested") return [];
  const [, row, column] = name.match(/([A-Z])(\d+)$/) ?? [];
  /** @type {(side: string, text: string) => HTMLElement} */
  const axis = (side, text) => html("span", { class: `axis ${side}`, "aria-hidden": true }, text);
  const labels = index % columns === 0 ? [axis("row", row)] : [];
  return index < columns ? [...labels, axis("column", column)] : labels;
}

/** @type {(holder: Element | null, side: string) => void} */
function showMark(holder, side) {
  // Drawing it again would replay its animation.
  if (!holder || holder.getAttribute("data-mark") === side) return;
  holder.setAttribute("data-mark", side);
  holder.replaceChildren(...(side === "X" || side === "O" ? [mark(side)] : []));
}

/**
 * In misère the line that ends the game is the loser's.
 * @param {Frame} frame
 */
export const isLostByLine = ({ winning_cells, cells, outcome }) =>
  winning_cells.length > 0 && cells[winning_cells[0]] !== outcome;

// A server that renders a page imports its modules too, and has no elements.
const Base = globalThis.HTMLElement ?? Object;

export class BoardView extends Base {
  /** @type {HTMLElement} */
  #board = html("div", { class: "board", part: "board" });
  #strikes = svg("svg", { class: "strikes", "aria-hidden": true });
  /** @type {Frame | undefined} */
  #frame;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {HTMLElement[]} */
  #panes = [];
  #isTouched = false;

  constructor() {
    super();
    // Unlike a <style>, a sheet that is made here needs no leave from a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#board);
    this.#board.addEventListener("keydown", (event) => this.#moveFocus(event));
    // Not every browser's click says what made it.
    this.#board.addEventListener("pointerdown", (event) => {
      this.#isTouched = event.pointerType === "touch";
    });
    new ResizeObserver(() => this.#strikeThrough()).observe(this.#board);
  }

  /** With the attribute `picture`, the board is small and has no buttons. */
  get #isPicture() {
    return this.hasAttribute("picture");
  }

  /**
   * @param {Frame} frame
   * @param {Extras} [extras]
   */
  draw(frame, extras = {}) {
    if (frame.game !== this.#frame?.game) this.#build(frame);
    // An aim outlasts a new analysis of the same position.
    if (frame.position !== this.#frame?.position) {
      for (const cell of this.#cells) cell.className = "cell";
    }
    this.#frame = frame;
    this.dataset.position = frame.position;
    this.#board.dataset.turn = frame.to_move;
    this.#board.classList.toggle("playable", Boolean(extras.playable));
    this.#board.classList.toggle("editing", Boolean(extras.editing));
    this.#cells.forEach((_, index) => this.#drawCell(index, frame, extras));
    frame.boards.forEach((outcome, index) => this.#drawSmallBoard(index, outcome));
    this.#strikeThrough();
    if (!this.#isPicture && !this.#board.matches(":focus-within")) {
      this.#setTabStop(this.#board.querySelector(".best") ?? this.#board.querySelector(".legal"));
    }
  }

  clear() {
    this.#frame = undefined;
    delete this.dataset.position;
    this.#board.replaceChildren();
  }

  /**
   * @param {number} index
   * @param {Frame} frame
   * @param {Extras} extras
   */
  #drawCell(index, frame, { lastMove, values = [], best, editing }) {
    const [cell, name, side] = [this.#cells[index], frame.cell_names[index], frame.cells[index]];
    const value = values.find(({ move }) => move === name);
    const legal = frame.legal_moves.includes(name);
    const isDecisive = frame.winning_cells.includes(index);
    const ending = isLostByLine(frame) ? "losing" : "winning";
    const isInLine = frame.made_lines.some((line) => line.includes(index));
    cell.classList.add("cell");
    cell.classList.toggle("legal", legal);
    cell.classList.toggle("last", name === lastMove);
    cell.classList.toggle(ending, isDecisive);
    cell.classList.toggle("best", name === best);
    showMark(cell.firstElementChild, side);
    cell.lastElementChild?.replaceChildren(value ? badge(value) : "");
    if (this.#isPicture) return;
    const facts = [
      name,
      side === "." ? "empty" : side,
      side === "." && !legal && !editing && "not playable",
      name === lastMove && "last move",
      isDecisive ? `${ending} line` : isInLine && "finished line",
      value && describe(value),
      name === best && "best move",
    ];
    cell.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  }

  /**
   * @param {number} index
   * @param {string | null} outcome
   */
  #drawSmallBoard(index, outcome) {
    const pane = this.#panes[index];
    pane.classList.toggle("lit", pane.querySelector(".legal") !== null);
    pane.dataset.outcome = outcome ?? "";
    showMark(pane.lastElementChild, outcome ?? "");
    const state = outcome === "draw" ? ", drawn" : `, won by ${outcome}`;
    pane.setAttribute("aria-label", `Board ${index + 1}${outcome ? state : ""}`);
  }

  /** @param {Frame} frame */
  #build(frame) {
    const layout = layoutOf(frame);
    const { kind, rows, columns } = layout;
    const size = rows * columns;
    this.#cells = frame.cell_names.map((name, index) => this.#buildCell(name, index, layout));
    this.#panes = Array.from({ length: frame.cells.length / size }, (_, index) => {
      const cells = this.#cells.slice(index * size, (index + 1) * size);
      const label = kind === "stack" ? `Floor ${index + 1}` : "Board";
      const attributes = { class: "pane", role: "group", "aria-label": label };
      const tag = html("span", { class: "tag", "aria-hidden": true });
      const number = html("span", { class: "number", "aria-hidden": true }, `${index + 1}`);
      if (kind === "stack") tag.append(`${index + 1}`);
      return html("div", attributes, ...cells, kind === "nested" ? number : "", tag);
    });
    Object.assign(this.#board.dataset, { kind, size: rows });
    this.#board.classList.toggle("picture", this.#isPicture);
    this.#board.classList.toggle("wide", columns > Math.max(rows, MOST_COLUMNS_ON_A_PHONE));
    this.#board.classList.toggle("dense", Math.min(rows, columns) > MOST_COLUMNS_ON_A_PHONE);
    this.#board.style.setProperty("--rows", `${rows}`);
    this.#board.style.setProperty("--columns", `${columns}`);
    this.#board.replaceChildren(...this.#panes, this.#strikes);
    if (!this.#isPicture) this.#setTabStop(this.#cells[0]);
  }

  /**
   * @param {string} name
   * @param {number} index
   * @param {import("./layout.js").Layout} layout
   */
  #buildCell(name, index, layout) {
    const [piece, label] = [html("span", { class: "piece" }), html("span", { class: "label" })];
    if (this.#isPicture) return html("span", {}, piece, label);
    const cell = html("button", { "data-move": name }, piece, ...axesOf(name, index, layout), label);
    const detail = { move: name, cell: index };
    cell.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (this.#onlyAims(event, index, layout)) return;
      this.dispatchEvent(new CustomEvent("choose", { detail }));
    });
    cell.addEventListener("focus", () => this.#setTabStop(cell));
    return cell;
  }

  /**
   * Where a finger covers several cells, a first touch shows which it has, and a second chooses it.
   * @param {MouseEvent} event
   * @param {number} index
   * @param {import("./layout.js").Layout} layout
   */
  #onlyAims(event, index, { columns }) {
    const cell = this.#cells[index];
    const isCramped = this.#board.matches(".dense") && cell.offsetWidth < FINGER_PIXELS;
    const aims = isCramped && this.#isTouched && event.detail > 0 && !cell.matches(".aimed");
    this.#cells.forEach((other, at) => {
      const isInRow = Math.floor(at / columns) === Math.floor(index / columns);
      other.classList.toggle("aimed", aims && at === index);
      other.classList.toggle("sighted", aims && (isInRow || at % columns === index % columns));
    });
    return aims;
  }

  /**
   * The whole board is one stop for Tab; the arrows move within it.
   * @param {Element | null} stop
   */
  #setTabStop(stop) {
    if (stop) for (const cell of this.#cells) cell.tabIndex = cell === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || !this.#frame || event.altKey || event.metaKey) return;
    event.preventDefault();
    const layout = layoutOf(this.#frame);
    const isTurned = getComputedStyle(this.#panes[0]).gridAutoFlow === "column";
    const [down, right] = isTurned ? arrow.toReversed() : arrow;
    const focused = this.#cells.findIndex((cell) => cell === event.target);
    const [row, column] = placeOnScreen(focused, layout);
    const neighbour = this.#cells.find((_, index) => {
      const place = placeOnScreen(index, layout);
      return place[0] === row + down && place[1] === column + right;
    });
    neighbour?.focus();
  }

  #strikeThrough() {
    if (!this.#frame) return;
    const { boards, winning_lines, winning_board_lines, made_lines } = this.#frame;
    const [lines, parts] = boards.length
      ? [winning_board_lines, this.#panes]
      : [winning_lines, this.#cells];
    const origin = this.#board.getBoundingClientRect();
    // The page around the board may scale it, as a dialog does while it opens.
    const scale = origin.width / this.#board.offsetWidth || 1;
    const centre = (/** @type {number} */ index) => {
      const { x, y, width, height } = parts[index].getBoundingClientRect();
      return `${(x + width / 2 - origin.x) / scale},${(y + height / 2 - origin.y) / scale}`;
    };
    /** @type {(look: string) => (line: number[]) => SVGElement} */
    const strike = (look) => (line) =>
      svg("polyline", { class: look, points: line.map(centre).join(" ") });
    // A line that has not ended the game, as on one of two floors, is struck more lightly.
    const decisive = winning_lines.map(String);
    const others = boards.length ? [] : made_lines.filter((line) => !decisive.includes(`${line}`));
    const ending = isLostByLine(this.#frame) ? "lost" : "won";
    this.#strikes.replaceChildren(...others.map(strike("made")), ...lines.map(strike(ending)));
  }
}
