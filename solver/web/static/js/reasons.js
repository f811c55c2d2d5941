// @ts-check
// The solver's reasons for the moves of a line.

import { postOnce } from "./api.js";

/** @import { Reason } from "../../../../js/src/types.js" */

/** @type {(position: string, moves: string[], signal: AbortSignal) => Promise<Reason[]>} */
export const reasonsFor = async (position, moves, signal) =>
  moves.length ? (await postOnce("explain", { position, moves }, signal)).moves : [];

/** @param {Reason} reason */
export const marked = ({ move, forced }) => (forced ? `${move} (forced)` : move);
