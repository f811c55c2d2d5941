// @ts-check
// What the marks of ultimate say about the board to play in.

import { asRefusal, postOnce, Refusal } from "./api.js";
import { other } from "./catalogue.js";

/** @import { Frame } from "./types.js" */

/**
 * The boards, from 1 or as `-` for a free move, that the last move can have sent the player to.
 * Each of the other side's marks is tried as that move. The solver refuses cells that no game
 * reaches unless they are a canonical string, so they are asked about in another spelling.
 * @param {{game: string, groups: string[], side: string}} draft
 * @param {AbortSignal} signal
 */
export async function possibleBoards({ game, groups, side }, signal) {
  const places = [...Array(groups.length).keys()];
  const sent = places.filter((place) => groups.some((group) => group[place] === other(side)));
  if (!sent.length) return ["-"];
  const question = { position: groups.join("/"), game, to_move: side, order: "boards" };
  /** @type {(Frame | Refusal)[]} */
  const answers = await Promise.all(
    sent.map((board) => postOnce("position", { ...question, board }, signal).catch(asRefusal)),
  );
  const boards = answers.flatMap((frame) => (frame instanceof Refusal ? [] : frame.position.slice(-1)));
  return [...new Set(boards)];
}
