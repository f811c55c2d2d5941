// How a value or a score is written: as on the board, and for X whoever is to move.

export { badge, describe, inPlies, signed } from "./board/values.js";

export const scoreForX = ({ score, to_move }) => (to_move === "X" ? score : -score);
