// @ts-check
// How a value or a score is written. An estimate never borrows the words or look of a proof.

import { html } from "./dom.js";

/**
 * @typedef {object} Worth
 * @property {string | null} value
 * @property {number | null} distance
 * @property {number[] | null} distance_bounds
 * @property {number} score
 * @property {number} depth
 */

/**
 * Two decimals, short of the ±1 that only a proof earns.
 * @param {number} score
 */
export function signed(score) {
  const size = Math.min(Math.abs(score), 0.99).toFixed(2);
  return (score < 0 && size !== "0.00" ? "−" : "+") + size;
}

/** @param {number[] | null} bounds */
export function inPlies(bounds) {
  if (!bounds) return "";
  const [least, most] = bounds;
  return ` in ${least < most ? `${least} to ` : ""}${most} ${most === 1 ? "ply" : "plies"}`;
}

/** @param {Worth} worth */
export function describe({ value, distance_bounds, score, depth }) {
  if (value) return `proven ${value}${inPlies(distance_bounds)}`;
  return depth ? `estimate ${signed(score)}` : "not searched";
}

/** @param {Worth} worth */
export function badge({ value, distance, score, depth }) {
  if (!value && !depth) return html("span", { class: "value estimate" }, "?");
  if (!value) return html("span", { class: "value estimate" }, signed(score).replace("0.", "."));
  return html("span", { class: `value proven ${value}` }, value[0].toUpperCase() + (distance ?? ""));
}
