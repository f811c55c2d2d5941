// Draws an answer of /api/position, and reports which cell was chosen.

import { html, mark, svg } from "./dom.js";
import { badge, describe } from "./values.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** Cells come in square panes: one, a stack of floors, or ultimate's three by three. */
function layoutOf({ shape, boards }) {
  if (boards.length) return { kind: "nested", size: 3, across: 3 };
  return { kind: shape.length === 3 ? "stack" : "flat", size: shape[0], across: 1 };
}

function placeOnScreen(cell, { size, across }) {
  const pane = Math.floor(cell / size ** 2);
  return [
    Math.floor(pane / across) * size + (Math.floor(cell / size) % size),
    (pane % across) * size + (cell % size),
  ];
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

  draw(frame, { lastMove, values = [], best, playable = false } = {}) {
    if (frame.game !== this.#frame?.game) this.#build(frame);
    this.#frame = frame;
    Object.assign(this.#root.dataset, { position: frame.position, turn: frame.to_move });
    this.#root.classList.toggle("playable", playable);
    this.#cells.forEach((cell, index) => {
      const name = frame.cell_names[index];
      const side = frame.cells[index];
      const value = values.find(({ move }) => move === name);
      const legal = frame.legal_moves.includes(name);
      const winning = frame.winning_cells.includes(index);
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
        side === "." && !legal && "not playable",
        name === lastMove && "last move",
        winning && "winning line",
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
    const { kind, size } = this.#layout;
    this.#cells = frame.cell_names.map((name) => this.#buildCell(name));
    this.#panes = Array.from({ length: frame.cells.length / size ** 2 }, (_, index) => {
      const cells = this.#cells.slice(index * size ** 2, (index + 1) * size ** 2);
      const label = kind === "stack" ? `Floor ${index + 1}` : "Board";
      const attributes = { class: "pane", role: "group", "aria-label": label };
      const tag = html("span", { class: "tag", "aria-hidden": true });
      if (kind === "stack") tag.append(index + 1);
      return html("div", attributes, ...cells, tag);
    });
    Object.assign(this.#root.dataset, { kind, size });
    this.#root.replaceChildren(...this.#panes, this.#strikes);
    if (this.#onChoose) this.#setTabStop(this.#cells[0]);
  }

  #buildCell(name) {
    const parts = [html("span", { class: "piece" }), html("span", { class: "label" })];
    if (!this.#onChoose) return html("span", { class: "cell" }, ...parts);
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
    const [row, column] = placeOnScreen(this.#cells.indexOf(event.target), this.#layout);
    const neighbour = this.#cells.find((_, index) => {
      const place = placeOnScreen(index, this.#layout);
      return place[0] === row + arrow[0] && place[1] === column + arrow[1];
    });
    neighbour?.focus();
  }

  #strikeThrough() {
    const { boards, winning_lines, winning_board_lines, outcome } = this.#frame;
    const [lines, parts] = boards.length
      ? [winning_board_lines, this.#panes]
      : [winning_lines, this.#cells];
    const origin = this.#root.getBoundingClientRect();
    const centre = (index) => {
      const { x, y, width, height } = parts[index].getBoundingClientRect();
      return `${x + width / 2 - origin.x},${y + height / 2 - origin.y}`;
    };
    const strike = (line) => svg("polyline", { class: outcome, points: line.map(centre).join(" ") });
    this.#strikes.replaceChildren(...lines.map(strike));
  }
}
