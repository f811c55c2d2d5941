// @ts-check
// Reads and writes the text of game records. Only the solver can tell whether the moves are legal.

import { isSameLine } from "./lines.js";

/** @import { Study, Tags } from "./types.js" */

/**
 * @typedef {object} GameRecord
 * @property {Tags} tags
 * @property {string[]} moves
 * @property {number[]} places The line of the text that holds each move.
 * @property {string} [fault] Why the record cannot be read.
 */

const RESULTS = { X: "1-0", O: "0-1", draw: "1/2-1/2" };
const FORMAT = "1";
const OWN_TAGS = ["Format", "Game", "Position", "Result", "X", "O"];
const ENDINGS = [...Object.values(RESULTS), "*"];
const TAG = /\[\s*(?<name>\w+)\s+"(?<value>(?:[^"\\\n]|\\.)*)"\s*\]/;
const COMMENT_OR_NUMBER = /\{[^{}]*\}|\d+\.+/;
const BROKEN = /(?<broken>[[\]{}]).*/;
const WORD = /(?<word>[^\s[\]{}]+)/;
const KINDS = [TAG, COMMENT_OR_NUMBER, BROKEN, WORD, /\n/];
const TOKEN = RegExp(KINDS.map(({ source }) => source).join("|"), "g");
const MOVE_NAME = /^(\d?[A-P]\d\d?|\d-\d)$/i;
const EMPTY_BOARD = /^[^:]+:[./]+:X(:-)?$/;
const LINE_OF_TEXT = /\S.{0,78}(?= |$)/g;

/** @type {(text: string) => string} */
const plainResult = (text) => (text === "½-½" ? RESULTS.draw : text);

/**
 * A comma may part two moves, as in `B2,A1`, or be part of one, as in `2,2`.
 * @param {string} word
 */
function movesIn(word) {
  const bare = word.replace(/[?!]*[,;]?$/, "");
  const parts = bare.split(/[,;]/).filter(Boolean);
  return parts.every((part) => MOVE_NAME.test(part)) ? parts : [bare];
}

/**
 * Every game in the text. One that is broken has a `fault`, and does not stop the rest.
 * @param {string} text
 * @returns {GameRecord[]}
 */
export function readRecords(text) {
  /** @type {GameRecord[]} */
  const records = [];
  /** @type {GameRecord | undefined} */
  let open;
  let line = 1;
  const current = () => {
    if (!open) records.push((open = { tags: {}, moves: [], places: [] }));
    return open;
  };
  for (const token of text.matchAll(TOKEN)) {
    const { name: spelt, value, broken, word } = token.groups ?? {};
    const name = OWN_TAGS.find((own) => own.toLowerCase() === spelt?.toLowerCase()) ?? spelt;
    if ((name || broken === "[") && open?.moves.length) open = undefined;
    if (name) {
      if (open && Object.hasOwn(open.tags, name)) open = undefined;
      current().tags[name] = value.replace(/\\(["\\])/g, "$1");
      if (name === "Format" && value !== FORMAT) {
        current().fault ??= `line ${line}: this version reads format ${FORMAT}, not ${value}`;
      }
    } else if (broken) {
      const kind = "[]".includes(broken) ? 'tag, such as [Game "classic"]' : "{comment}";
      current().fault ??= `line ${line}: this ${broken} is not part of a whole ${kind}`;
    } else if (word && ENDINGS.includes(plainResult(word))) {
      const record = current();
      const tagged = record.tags.Result ?? "*";
      if (word !== "*" && tagged !== "*" && plainResult(tagged) !== plainResult(word)) {
        record.fault ??= `line ${line}: the result is ${word}, but its tag says ${tagged}`;
      }
      if (word !== "*") record.tags.Result = word;
      open = undefined;
    } else if (word) {
      for (const move of movesIn(word)) {
        current().moves.push(move);
        current().places.push(line);
      }
    }
    line += token[0].split("\n").length - 1;
  }
  for (const { tags } of records) {
    delete tags.Format;
    if (tags.Result === "*") delete tags.Result;
    else if (tags.Result) tags.Result = plainResult(tags.Result);
  }
  return records;
}

/**
 * Whether the text is plainly records or moves, which no spelling of a position resembles.
 * @param {string} text
 */
export const isRecordText = (text) =>
  /^\s*\[\s*[A-Za-z]\w*\s+"/m.test(text) || MOVE_NAME.test(readRecords(text)[0]?.moves[0] ?? "");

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
