// @ts-check
// Where each cell stands. Cells come in panes: one, a stack of floors, or ultimate's three by three.

/**
 * @typedef {object} Layout
 * @property {"flat" | "stack" | "nested"} kind
 * @property {number} rows of one pane
 * @property {number} columns of one pane
 * @property {number} across how many panes stand side by side
 */

/** @type {(frame: {shape: number[], boards: unknown[]}) => Layout} */
export function layoutOf({ shape, boards }) {
  if (boards.length) return { kind: "nested", rows: 3, columns: 3, across: 3 };
  const [rows, columns] = shape.slice(-2);
  return { kind: shape.length === 3 ? "stack" : "flat", rows, columns, across: 1 };
}

/** @type {(cell: number, layout: Layout) => [row: number, column: number]} */
export function placeOnScreen(cell, { rows, columns, across }) {
  const pane = Math.floor(cell / (rows * columns));
  return [
    Math.floor(pane / across) * rows + (Math.floor(cell / columns) % rows),
    (pane % across) * columns + (cell % columns),
  ];
}
