// Draws an answer of /api/position, and reports which cell was chosen.

import { html, mark, svg } from "./dom.js";
import { badge, describe } from "./values.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const MOST_COLUMNS_ON_A_PHONE = 10;

/** Cells come in panes: one, a stack of floors, or ultimate's three by three. */
function layoutOf({ shape, boards }) {
  if (boards.length) return { kind: "nested", rows: 3, columns: 3, across: 3 };
  const [rows, columns] = shape.slice(-2);
  return { kind: shape.length === 3 ? "stack" : "flat", rows, columns, across: 1 };
}

function placeOnScreen(cell, { rows, columns, across }) {
  const pane = Math.floor(cell / (rows * columns));
  return [
    Math.floor(pane / across) * rows + (Math.floor(cell / columns) % rows),
    (pane % across) * columns + (cell % columns),
  ];
}

/** The labels of rows and columns hang on the first cell of each. */
function axesOf(name, index, { kind, columns }) {
  if (kind === "nested") return [];
  const [, row, column] = name.match(/([A-Z])(\d+)$/);
  const axis = (side, text) => html("span", { class: `axis ${side}`, "aria-hidden": true }, text);
  const labels = index % columns === 0 ? [axis("row", row)] : [];
  return index < columns ? [...labels, axis("column", column)] : labels;
}

function showMark(holder, side) {
  if (holder.dataset.mark === side) return; // Drawing it again would replay its animation.
  holder.dataset.mark = side;
  holder.replaceChildren(...(side === "X" || side === "O" ? [mark(side)] : []));
}

export class Board {
  #root;
  #onChoose;
  #frame;
  #layout;
  #cells = [];
  #panes = [];
  #strikes = svg("svg", { class: "strikes", "aria-hidden": true });

  /** Without `onChoose` the board is only a picture. */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
    root.classList.add("board");
    root.addEventListener("keydown", (event) => this.#moveFocus(event));
    new ResizeObserver(() => this.#frame && this.#strikeThrough()).observe(root);
  }

  draw(frame, options = {}) {
    const { lastMove, values = [], best, playable = false, editing = false } = options;
    if (frame.game !== this.#frame?.game) this.#build(frame);
    this.#frame = frame;
    Object.assign(this.#root.dataset, { position: frame.position, turn: frame.to_move });
    this.#root.classList.toggle("playable", playable);
    this.#root.classList.toggle("editing", editing);
    this.#cells.forEach((cell, index) => {
      const name = frame.cell_names[index];
      const side = frame.cells[index];
      const value = values.find(({ move }) => move === name);
      const legal = frame.legal_moves.includes(name);
      const winning = frame.winning_cells.includes(index);
      const isInLine = frame.made_lines.some((line) => line.includes(index));
      cell.classList.toggle("legal", legal);
      cell.classList.toggle("last", name === lastMove);
      cell.classList.toggle("winning", winning);
      cell.classList.toggle("best", name === best);
      showMark(cell.firstChild, side);
      cell.lastChild.replaceChildren(value ? badge(value) : "");
      if (!this.#onChoose) return;
      const facts = [
        name,
        side === "." ? "empty" : side,
        side === "." && !legal && !editing && "not playable",
        name === lastMove && "last move",
        winning ? "winning line" : isInLine && "finished line",
        value && describe(value),
        name === best && "best move",
      ];
      cell.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    });
    frame.boards.forEach((outcome, index) => {
      const pane = this.#panes[index];
      pane.classList.toggle("lit", pane.querySelector(".legal") !== null);
      pane.dataset.outcome = outcome ?? "";
      showMark(pane.lastChild, outcome ?? "");
      const state = outcome ? (outcome === "draw" ? ", drawn" : `, won by ${outcome}`) : "";
      pane.setAttribute("aria-label", `Board ${index + 1}${state}`);
    });
    this.#strikeThrough();
    const focusIsOutside = !this.#root.contains(document.activeElement);
    if (this.#onChoose && focusIsOutside) {
      this.#setTabStop(this.#root.querySelector(".best") ?? this.#root.querySelector(".legal"));
    }
  }

  #build(frame) {
    this.#layout = layoutOf(frame);
    const { kind, rows, columns } = this.#layout;
    const size = rows * columns;
    this.#cells = frame.cell_names.map((name, index) => this.#buildCell(name, index));
    this.#panes = Array.from({ length: frame.cells.length / size }, (_, index) => {
      const cells = this.#cells.slice(index * size, (index + 1) * size);
      const label = kind === "stack" ? `Floor ${index + 1}` : "Board";
      const attributes = { class: "pane", role: "group", "aria-label": label };
      const tag = html("span", { class: "tag", "aria-hidden": true });
      if (kind === "stack") tag.append(index + 1);
      return html("div", attributes, ...cells, tag);
    });
    Object.assign(this.#root.dataset, { kind, size: rows });
    this.#root.classList.toggle("wide", columns > MOST_COLUMNS_ON_A_PHONE);
    this.#root.style.setProperty("--rows", rows);
    this.#root.style.setProperty("--columns", columns);
    this.#root.replaceChildren(...this.#panes, this.#strikes);
    if (this.#onChoose) this.#setTabStop(this.#cells[0]);
  }

  #buildCell(name, index) {
    const parts = [html("span", { class: "piece" }), html("span", { class: "label" })];
    if (!this.#onChoose) return html("span", { class: "cell" }, ...parts);
    parts.splice(1, 0, ...axesOf(name, index, this.#layout));
    const cell = html("button", { class: "cell", "data-move": name }, ...parts);
    cell.addEventListener("click", () => this.#onChoose(name));
    cell.addEventListener("focus", () => this.#setTabStop(cell));
    return cell;
  }

  /** The whole board is one stop for Tab; the arrows move within it. */
  #setTabStop(stop) {
    if (stop) for (const cell of this.#cells) cell.tabIndex = cell === stop ? 0 : -1;
  }

  #moveFocus(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const isTurned = getComputedStyle(this.#panes[0]).gridAutoFlow === "column";
    const [down, right] = isTurned ? arrow.toReversed() : arrow;
    const [row, column] = placeOnScreen(this.#cells.indexOf(event.target), this.#layout);
    const neighbour = this.#cells.find((_, index) => {
      const place = placeOnScreen(index, this.#layout);
      return place[0] === row + down && place[1] === column + right;
    });
    neighbour?.focus();
  }

  #strikeThrough() {
    const { boards, winning_lines, winning_board_lines, made_lines } = this.#frame;
    const [lines, parts] = boards.length
      ? [winning_board_lines, this.#panes]
      : [winning_lines, this.#cells];
    const origin = this.#root.getBoundingClientRect();
    const centre = (index) => {
      const { x, y, width, height } = parts[index].getBoundingClientRect();
      return `${x + width / 2 - origin.x},${y + height / 2 - origin.y}`;
    };
    const strike = (look) => (line) =>
      svg("polyline", { class: look, points: line.map(centre).join(" ") });
    // A line that has not ended the game, as on one of two floors, is struck more lightly.
    const hasWon = (line) => winning_lines.some((won) => `${won}` === `${line}`);
    const others = boards.length ? [] : made_lines.filter((line) => !hasWon(line));
    this.#strikes.replaceChildren(...others.map(strike("made")), ...lines.map(strike("won")));
  }
}
