// @ts-check
// Checks what a link or a record holds against the rules.

import { framesOf, movesOf, Refusal } from "./api.js";
import { grown, hasFixedMainLine } from "./lines.js";
import { readLink } from "./links.js";
import { RESULTS } from "./records.js";

/** @import { GameText } from "../../../../js/src/types.js" */
/** @import { Frame, Line, Study } from "./types.js" */

/**
 * @typedef {object} Fault
 * @property {string} text
 * @property {number} [line] Which of the study's lines has an illegal move, if one has.
 * @property {number} [ply] How many moves come before that one.
 */

/** @type {(claimed: string, outcome: Frame["outcome"]) => string | undefined} */
function faultOfResult(claimed, outcome) {
  if (!Object.values(RESULTS).includes(claimed)) {
    return `a result is 1-0, 0-1, 1/2-1/2 or *, not “${claimed}”`;
  }
  if (outcome && claimed !== RESULTS[outcome]) {
    return `the result is ${claimed}, but the moves give ${RESULTS[outcome]}`;
  }
}

/**
 * As much of a study as the rules allow, in the solver's spelling, and its first fault.
 * A start that cannot be read is a Refusal.
 * @param {Study & {first?: "O", isCut?: boolean}} given
 * @param {AbortSignal} signal
 */
export async function checked(given, signal) {
  const { start, first } = given;
  /** @type {Fault[]} */
  const faults = [];
  /** @type {(moves: Line, line: number) => Promise<Frame[]>} */
  async function legalFrames(moves, line) {
    const { frames, refusal } = await framesOf({ start, first, moves }, signal);
    if (refusal) faults.push({ text: refusal, line, ply: frames.length - 1 });
    return frames;
  }

  const all = [];
  for (const [index, line] of (given.lines ?? []).entries()) {
    all.push(await legalFrames(line, index));
  }
  const shown = await legalFrames(given.moves, all.length);
  all.push(shown);

  const tags = { ...given.tags };
  const { outcome } = all[0][all[0].length - 1];
  if (tags.Result === "½-½") tags.Result = RESULTS.draw;
  // The moves that a result belongs to may be among those that were lost.
  const isMainLineWhole = !given.isCut && !faults.some(({ line }) => line === 0);
  if (!isMainLineWhole || tags.Result === "*") delete tags.Result;
  const text = "Result" in tags && faultOfResult(tags.Result, outcome);
  if (text) {
    faults.push({ text });
    delete tags.Result;
  }

  const [{ position, game: name }] = shown;
  const moves = movesOf(shown);
  let lines = [movesOf(all[0])];
  for (const frames of all) lines = grown({ lines, moves: movesOf(frames) }, true);
  if (!lines.flat().length && !hasFixedMainLine({ tags })) lines = [];
  const ply = Math.min(given.ply ?? Infinity, moves.length);
  const study = { name, start: position, moves, ply, lines, tags, outcome: outcome ?? undefined };
  return { study, fault: faults.at(0) };
}

/**
 * The main line of a record and each variation, whole from the start.
 * @template {"moves" | "move_lines"} Key
 * @param {GameText} record
 * @param {Key} key
 */
export function linesOf(record, key) {
  const lines = [record[key]];
  for (const variation of record.variations) {
    const line = [...lines[variation.parent].slice(0, variation.ply), ...variation[key]];
    lines.push(/** @type {GameText[Key]} */ (line));
  }
  return lines;
}

/**
 * `checked`, for a record whose start and lines have been read. A fault names its place in the text.
 * @param {GameText} record
 * @param {{start: string, lines: Line[]}} read
 * @param {AbortSignal} signal
 */
export async function checkedRecord(record, { start, lines }, signal) {
  const tags = { ...record.tags };
  delete tags.Game;
  delete tags.Position;
  const first = record.to_move ?? undefined;
  const { study, fault } = await checked({ start, first, moves: lines[0], lines, tags }, signal);
  if (!fault) return { study };
  const { line, ply = 0 } = fault;
  let place = `line ${record.line}:`;
  if (line !== undefined) place = `line ${linesOf(record, "move_lines")[line][ply]},`;
  if (line) place += ` variation ${line},`;
  return { study, fault: { ...fault, text: `${place} ${fault.text}` } };
}

/**
 * The link, unless it is of an analysis and not even its position can be read.
 * @type {(link: string, signal: AbortSignal) => Promise<string>}
 */
export async function usableLink(link, signal) {
  const { view, start } = readLink(link);
  if (view !== "analyse") return link;
  if (!start) throw new Refusal("this link holds no position: Share makes one");
  await checked({ start, moves: [] }, signal);
  return link;
}
