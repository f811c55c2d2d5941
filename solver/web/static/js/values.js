// How a value or a score is written. An estimate never borrows the words or look of a proof.

import { counted, html } from "./dom.js";

export const scoreForX = ({ score, to_move }) => (to_move === "X" ? score : -score);

/** Two decimals, short of the ±1 that only a proof earns. */
export function signed(score) {
  const size = Math.min(Math.abs(score), 0.99).toFixed(2);
  return (score < 0 && size !== "0.00" ? "−" : "+") + size;
}

export function inPlies(bounds) {
  if (!bounds) return "";
  const [least, most] = bounds;
  return ` in ${least < most ? `${least} to ` : ""}${counted(most, "ply", "plies")}`;
}

export function describe({ value, distance_bounds, score, depth }) {
  if (value) return `proven ${value}${inPlies(distance_bounds)}`;
  return depth ? `estimate ${signed(score)}` : "not searched";
}

export function badge({ value, distance, score, depth }) {
  if (!value && !depth) return html("span", { class: "value estimate" }, "?");
  if (!value) return html("span", { class: "value estimate" }, signed(score).replace("0.", "."));
  return html("span", { class: `value proven ${value}` }, value[0].toUpperCase() + (distance ?? ""));
}
