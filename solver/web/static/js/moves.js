// The move list, and the buttons that step through it.

import { button, byId, enable, html, refill } from "./dom.js";

export function drawMoves({ moves, ply }, frames, goTo) {
  const items = moves.map((move, index) => {
    const side = frames[index].to_move;
    const attributes = { class: side, "aria-current": index + 1 === ply };
    const number = html("span", { class: "number" }, `${index + 1}. `);
    const flag = html("span", { class: "flag" });
    return html("li", {}, button(attributes, () => goTo(index + 1), number, move, flag));
  });
  const list = byId("moves");
  refill(list, items);
  // scrollIntoView would also scroll the page away from the board.
  const current = items[ply - 1];
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.clientHeight) / 2 : 0;
  for (const id of ["first", "back"]) enable(id, ply > 0);
  for (const id of ["forward", "last"]) enable(id, ply < moves.length);
}

export function flagMove(index, sign) {
  byId("moves").children[index].querySelector(".flag").textContent = sign;
}
