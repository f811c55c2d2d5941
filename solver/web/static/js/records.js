// @ts-check
// Writes the text of game records. The solver reads it.

import { isSameLine } from "./lines.js";

/** @import { Game, Line, Study } from "./types.js" */

export const RESULTS = { X: "1-0", O: "0-1", draw: "1/2-1/2" };
const EMPTY_BOARD = /^[^:]+:[./]+:X(:-)?$/;
const LINE_OF_TEXT = /\S.{0,78}(?= |$)/g;

/**
 * The result of the line on show, if its record gave one.
 * @param {Study} study
 */
export const recordedResult = ({ moves, lines = [], tags }) =>
  isSameLine(moves, lines[0] ?? moves) ? tags?.Result : undefined;

/**
 * The first line from a ply on. Each of the others is in parentheses after the move that it
 * replaces, and one that goes on past the end repeats the last move.
 * @type {(lines: Line[], from: number) => string}
 */
function moveText([line, ...others], from) {
  const words = [];
  let isResuming = true;
  for (let ply = from; ply < Math.max(line.length, 1); ply++) {
    const number = Math.floor(ply / 2) + 1;
    if (ply % 2 === 0 && ply < line.length) words.push(`${number}.`);
    if (ply % 2 === 1 && isResuming) words.push(`${number}...`);
    if (ply < line.length) words.push(line[ply]);
    const leaving = others.filter((other) => other[ply] !== line[ply] || ply + 1 >= line.length);
    others = others.filter((other) => !leaving.includes(other));
    for (const move of new Set(leaving.map((other) => other[ply]))) {
      const branch = leaving.filter((other) => other[ply] === move);
      words.push(`(${moveText(branch, ply)})`);
    }
    isResuming = leaving.length > 0;
  }
  return words.join(" ");
}

/** @param {Study} study with a canonical `start` */
export function writeRecord(study) {
  const { start, outcome } = study;
  const lines = study.lines?.length ? study.lines : [study.moves];
  const Result = study.tags?.Result ?? (outcome ? RESULTS[outcome] : "*");
  const position = EMPTY_BOARD.test(start) ? {} : { Position: start };
  const Game = start.split(":")[0];
  const Format = lines.length > 1 ? "2" : "1";
  const tags = Object.entries({ Game, ...position, ...study.tags, Result, Format });
  const head = tags.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const body = `${moveText(lines, 0)} ${Result}`.match(LINE_OF_TEXT) ?? [];
  return `${head.join("")}\n${body.join("\n")}\n`;
}

/**
 * A game between players as a study: its main line is the one that they finished, or are playing.
 * @type {(game: Game) => Study}
 */
export function studyOf(game) {
  const { lines, moves, outcome, players } = game;
  if (!lines.length) return game;
  const main = outcome ? lines[0] : moves;
  const variations = lines.filter((line) => !isSameLine(line, main));
  return { ...game, lines: [main, ...variations], tags: players };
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
