// @ts-check
// Writes the text of game records. The solver reads it.

import { isSameLine } from "./lines.js";

/** @import { Study } from "./types.js" */

const RESULTS = { X: "1-0", O: "0-1", draw: "1/2-1/2" };
const FORMAT = "1";
const EMPTY_BOARD = /^[^:]+:[./]+:X(:-)?$/;
const LINE_OF_TEXT = /\S.{0,78}(?= |$)/g;

/**
 * The result of the line on show, if its record gave one.
 * @param {Study} study
 */
export const recordedResult = ({ moves, lines = [], tags }) =>
  isSameLine(moves, lines[0] ?? moves) ? tags?.Result : undefined;

/**
 * @param {Study} study with a canonical `start`
 * @param {"X" | "O" | "draw" | null} outcome at the end of its moves
 */
export function writeRecord(study, outcome) {
  const { start, moves } = study;
  const Result = recordedResult(study) ?? (outcome ? RESULTS[outcome] : "*");
  const position = EMPTY_BOARD.test(start) ? {} : { Position: start };
  const Game = start.split(":")[0];
  const tags = Object.entries({ Game, ...position, ...study.tags, Result, Format: FORMAT });
  const head = tags.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const words = moves.map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`));
  const body = [...words, Result].join(" ").match(LINE_OF_TEXT) ?? [];
  return `${head.join("")}\n${body.join("\n")}\n`;
}

/**
 * Makes a link save the text as a file.
 * @param {HTMLAnchorElement} link
 * @param {string} name
 * @param {string} text
 */
export function offerFile(link, name, text) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
}
