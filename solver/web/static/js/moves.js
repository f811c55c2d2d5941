// The move list, and the buttons that step through it.

import { button, byId, enable, html, refill } from "./dom.js";

/** Moves are numbered in pairs, as in a record: "2." for the third move, and "2…" for the fourth. */
export const moveNumber = (index) => `${Math.floor(index / 2) + 1}${index % 2 ? "…" : "."}`;

export function drawMoves({ moves, ply }, frames, goTo) {
  const items = moves.map((move, index) => {
    const side = frames[index].to_move;
    const attributes = { class: side, "aria-current": index + 1 === ply };
    const number = html("span", { class: "number" }, `${moveNumber(index)} `);
    const flag = html("span", { class: "flag" });
    return html("li", {}, button(attributes, () => goTo(index + 1), number, move, flag));
  });
  const list = byId("moves");
  const scrolled = list.scrollTop;
  refill(list, items);
  // A move that can be seen stays under the pointer. scrollIntoView would also scroll the page.
  const { offsetTop = 0, clientHeight = 0 } = items[ply - 1] ?? {};
  const middle = offsetTop + clientHeight / 2;
  const isSeen = middle >= scrolled && middle <= scrolled + list.clientHeight;
  list.scrollTop = isSeen ? scrolled : middle - list.clientHeight / 2;
  for (const id of ["first", "back"]) enable(id, ply > 0);
  for (const id of ["forward", "last"]) enable(id, ply < moves.length);
}

export function flagMove(index, sign) {
  byId("moves").children[index].querySelector(".flag").textContent = sign;
}
