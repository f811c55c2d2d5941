// @ts-check
// The page's <ttt-board>. The page has its own games and its own way to the solver, which may be a
// server, so it takes only the part of the element that draws. Its puzzles add the rest.

import { BoardView } from "./board/view.js";
import { element } from "./elements.js";

customElements.define("ttt-board", BoardView);

/** @param {string} id */
export const boardNamed = (id) => element(id, BoardView);
