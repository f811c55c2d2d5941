// @ts-check
// Judges a move in a puzzle. Only what the solver has proven can make it right or wrong.

/** @import { Solution } from "../../../../../js/src/types.js" */

const RANKS = { loss: -1, draw: 0, win: 1 };

/**
 * @param {Solution} before the position that the move was made in
 * @param {Solution} after the position that it led to, which the other side sees
 * @returns {{correct: boolean | null, words: string}} `words` follow the move's name
 */
export function judge(before, after) {
  const unjudged = { correct: null, words: "could not be judged in time." };
  if (!before.value) return unjudged;
  // The plies within which the best move is sure to win, after that move itself.
  const left = before.value === "win" ? (before.distance_bounds?.[1] ?? Infinity) - 1 : Infinity;
  if (!after.value) {
    const isTooSlow = (after.no_loss_within ?? -1) >= left;
    return isTooSlow ? { correct: false, words: "misses the quickest win." } : unjudged;
  }
  if (-RANKS[after.value] < RANKS[before.value]) {
    return { correct: false, words: after.value === "draw" ? "only draws." : "loses." };
  }
  if ((after.distance_bounds?.[0] ?? 0) > left) {
    return { correct: false, words: "wins, but another move wins sooner." };
  }
  return { correct: true, words: "is right." };
}
