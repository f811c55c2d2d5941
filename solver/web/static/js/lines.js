// @ts-check
// The tree of moves, kept as the list of its lines. Moves are added to it, and never taken out.

import { button, html, refill } from "./dom.js";
import { moveNumber } from "./moves.js";
import { element } from "./elements.js";

/** @import { Line, Study } from "./types.js" */

/** @type {(one: Line, other: Line) => number} */
function sharedPlies(one, other) {
  const fork = one.findIndex((move, ply) => move !== other[ply]);
  return fork < 0 ? one.length : fork;
}

/** @type {(line: Line, start: Line) => boolean} */
export const startsWith = (line, start) => sharedPlies(start, line) === start.length;

/** @type {(one: Line, other: Line) => boolean} */
export const isSameLine = (one, other) => one.length === other.length && startsWith(one, other);

/**
 * Players' names and a result belong to the moves that they came with, so others are variations.
 * @type {(study: Pick<Study, "tags">) => boolean}
 */
export const hasFixedMainLine = ({ tags = {} }) => ["X", "O", "Result"].some((tag) => tag in tags);

/**
 * The lines, with the one on show among them: it lengthens one, or branches off.
 * @param {Omit<Study, "start">} study
 * @returns {Line[]}
 */
export function grown({ lines = [], moves, tags }, isMainFixed = hasFixedMainLine({ tags })) {
  if (!moves.length || lines.some((line) => startsWith(line, moves))) return lines;
  const canGrow = (/** @type {number} */ index) => index > 0 || !isMainFixed;
  const stem = lines.findIndex((line, index) => canGrow(index) && startsWith(moves, line));
  return stem < 0 ? [...lines, moves] : lines.with(stem, moves);
}

/**
 * Lists each line from where it leaves the older ones, so that choosing one moves no button.
 * @param {Study} study
 * @param {(moves: Line, ply: number) => void} show
 */
export function drawLines({ lines = [], moves }, show) {
  const hasOthers = lines.some((line) => !isSameLine(line, moves));
  const items = lines.map((line, index) => {
    const shared = Math.max(0, ...lines.slice(0, index).map((older) => sharedPlies(line, older)));
    const number = html("span", { class: "number" }, `${moveNumber(shared)} `);
    const attributes = { "aria-current": isSameLine(line, moves) };
    const choose = () => show(line, Math.min(sharedPlies(line, moves) + 1, line.length));
    const text = line.slice(shared).join(" ") || "no moves";
    return html("li", {}, button(attributes, choose, number, text));
  });
  refill(element("lines", HTMLUListElement), items);
  // A list that is in use stays, even when it has come down to the line on show.
  const box = element("lines-box", HTMLElement);
  box.hidden = !hasOthers && !box.contains(document.activeElement);
}
