// The analysis panel: ever longer searches of one position, each shown as it arrives.

import { post, Refusal } from "./api.js";
import { other } from "./catalogue.js";
import { button, byId, enable, html, refill, say } from "./dom.js";
import { marked, reasonsFor } from "./reasons.js";
import { badge, describe, inPlies, scoreForX, signed } from "./values.js";

// Separate requests let other clients take turns, and the server's table carries over.
const SECONDS = [0.05, 0.25, 1, 3, 8];
const compact = new Intl.NumberFormat("en", { notation: "compact" });

const isSettled = ({ value, distance }) => value === "draw" || (value && distance !== null);

function verdict(result) {
  const { outcome, value, to_move, distance_bounds: plies } = result;
  if (outcome) return ["Game over", outcome === "draw" ? "A draw" : `${outcome} has won`];
  if (!value) return ["Estimate", `${signed(scoreForX(result))} for X`];
  if (value === "draw") return ["Proven", "A draw with best play"];
  return ["Proven", `${value === "win" ? to_move : other(to_move)} wins${inPlies(plies)}`];
}

/** A button for each move of a line, which plays the line up to there. */
const lineButtons = (pv, first, follow, reasons = []) =>
  pv.map((move, index) => {
    const side = index % 2 ? other(first) : first;
    const reason = reasons[index];
    const attributes = reason ? { class: side, title: reason.sentence } : { class: side };
    return button(attributes, () => follow(pv.slice(0, index + 1)), reason ? marked(reason) : move);
  });

/** In the board's order, so that no row moves under the pointer as the search goes on. */
function drawLines({ moves = [], to_move }, follow) {
  const inOrder = moves.toSorted((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }));
  const rows = inOrder.map((move) => {
    const label = `${move.move}: ${describe(move)}`;
    const line = lineButtons(move.pv, to_move, follow);
    return html("li", { "aria-label": label, title: `depth ${move.depth}` }, badge(move), ...line);
  });
  refill(byId("move-lines"), rows);
}

function draw(result, reasons, follow) {
  const [kind, text] = verdict(result);
  const look = result.proven ? "value proven draw" : "value estimate";
  byId("verdict").replaceChildren(text, " ", html("span", { class: look }, kind));
  byId("balance").style.width = `${50 + 50 * scoreForX(result)}%`;
  refill(byId("best-line"), lineButtons(result.pv, result.to_move, follow, reasons));
  say(byId("why"), reasons[0]?.sentence ?? "");
  drawLines(result, follow);
  enable("step", result.pv.length > 0);
  const effort = `depth ${result.depth} · ${compact.format(result.nodes)} nodes`;
  say(byId("effort"), result.nodes ? effort : "");
}

export function clearAnalysis() {
  say(byId("verdict"), "Searching…");
  for (const id of ["effort", "why"]) say(byId(id), "");
  enable("step", false);
  for (const id of ["best-line", "move-lines"]) refill(byId(id), []);
  byId("analysis").setAttribute("aria-busy", true);
}

export async function analyse({ position }, { onResult, follow }, signal) {
  for (const time of SECONDS) {
    let result;
    try {
      result = await post("solve", { position, time, all: true, distance: true }, signal);
    } catch (error) {
      if (error instanceof Refusal && time > 1) break; // This server allows no longer search.
      throw error;
    }
    draw(result, await reasonsFor(position, result.pv, signal), follow);
    onResult(result);
    if ((result.moves ?? []).every(isSettled)) break;
  }
  byId("analysis").setAttribute("aria-busy", false);
}
