// The review of a finished game: the score after each move, and the moves that threw it away.

import { postOnce, Refusal } from "./api.js";
import { button, byId, counted, html, refill, say, svg } from "./dom.js";
import { flagMove, moveNumber } from "./moves.js";
import { marked, reasonsFor } from "./reasons.js";
import { scoreForX } from "./values.js";

const SECONDS = [0.5, 5]; // for the whole game: a first look, and a longer one
const [WIDTH, HEIGHT, MARGIN, LEFT] = [340, 116, 12, 28];

function remark({ judgement, before, after, best_move }, refutation) {
  if (judgement === "blunder") {
    const text = `turned a proven ${before} into a ${after}. ${best_move} was better.`;
    const line = refutation.map(marked).join(" ");
    const answer = line && ` The answer is ${line}. ${refutation[0].sentence}`;
    return { sign: "??", text: text + answer };
  }
  return judgement && { sign: "?", text: `looks like a blunder. ${best_move} seems better.` };
}

/** X's score at the start, and after each move. */
function scoresOf(moves) {
  const point = (to_move, score, value) => ({ score: scoreForX({ score, to_move }), proven: value });
  const [{ by, best_score, before }] = moves;
  return [point(by, best_score, before), ...moves.map((m) => point(m.by, m.score, m.after))];
}

function graph(results, blunders, ply, goTo) {
  const step = (WIDTH - LEFT - MARGIN) / (results.length - 1);
  const x = (index) => LEFT + index * step;
  const y = (score) => HEIGHT / 2 - score * (HEIGHT / 2 - MARGIN);
  const known = results.map(({ score, proven }, index) => ({ cx: x(index), cy: y(score), proven }));
  const curve = known.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
  const area = (side, limit) => {
    // A nested svg clips the area to one player's half of the graph.
    const half = { y: limit, width: WIDTH, height: HEIGHT / 2 };
    const points = `${LEFT},${y(0)} ${curve} ${x(results.length - 1)},${y(0)}`;
    const viewBox = `0 ${limit} ${WIDTH} ${HEIGHT / 2}`;
    return svg("svg", { ...half, viewBox }, svg("polygon", { class: side, points }));
  };
  const dots = known.map(({ cx, cy, proven }, index) => {
    const look = proven ? "proven" : "estimate";
    return blunders[index - 1]
      ? svg("path", { class: `blunder ${look}`, d: `M${cx} ${cy - 6}l6 6-6 6-6-6z` })
      : svg("circle", { class: look, cx, cy, r: Math.min(3, step / 2.5) });
  });
  const label = "The score after each move: up is good for X, and diamonds are blunders";
  const picture = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    area("X", 0),
    area("O", HEIGHT / 2),
    svg("text", { class: "X", x: 7, y: y(1) + 5 }, "X"),
    svg("text", { class: "O", x: 7, y: y(-1) + 4 }, "O"),
    svg("path", { class: "axis", d: `M${LEFT} ${y(0)}H${WIDTH - MARGIN}` }),
    svg("path", { class: "cursor", d: `M${x(ply)} 0V${HEIGHT}` }),
    svg("polyline", { points: curve }),
    ...dots,
  );
  picture.addEventListener("click", ({ clientX }) => {
    const box = picture.getBoundingClientRect();
    goTo(Math.round((((clientX - box.x) * WIDTH) / box.width - LEFT) / step));
  });
  return picture;
}

function draw(moves, refutations, ply, goTo) {
  const blunders = moves.map((move, index) => remark(move, refutations[index]));
  byId("graph").replaceChildren(graph(scoresOf(moves), blunders, ply, goTo));
  const items = blunders.flatMap((blunder, index) => {
    flagMove(index, blunder?.sign ?? "");
    if (!blunder) return [];
    const { by, move } = moves[index];
    const name = html("b", { class: by }, `${moveNumber(index)} ${move}${blunder.sign}`);
    return [html("li", {}, button({}, () => goTo(index), name, ` by ${by} ${blunder.text}`))];
  });
  refill(byId("blunders"), items);
}

/** Whether the move is proven to be a blunder, or to be none. */
const isJudged = ({ before, after }) => (before && after) || before === "loss" || after === "win";

function sumUp(moves) {
  const count = (kind) => moves.filter(({ judgement }) => judgement === kind).length;
  const [blunders, doubts] = [count("blunder"), count("doubtful")];
  const unjudged = moves.filter((move) => !isJudged(move)).length;
  const found = [blunders && counted(blunders, "blunder"), doubts && `${doubts} doubtful`];
  say(byId("review-progress"), found.filter(Boolean).join(", ") || (unjudged ? "" : "no blunders"));
  const gap = `${unjudged} of ${moves.length} moves could not be judged for certain in the time.`;
  say(byId("unjudged"), unjudged ? gap : "");
}

let drawn; // the game whose review is on show

export async function review({ moves, ply, isOver }, frames, goTo, signal) {
  byId("review").hidden = !(isOver && moves.length);
  if (byId("review").hidden) return;
  const game = { position: frames[0].position, moves };
  if (drawn !== JSON.stringify(game)) {
    for (const id of ["graph", "blunders", "unjudged"]) byId(id).replaceChildren();
    drawn = JSON.stringify(game);
  }
  say(byId("review-progress"), "reviewing…");
  let judged;
  for (const time of SECONDS) {
    let answer;
    try {
      answer = await postOnce("review", { ...game, time }, signal);
    } catch (error) {
      if (error instanceof Refusal && time > 1) break; // This server allows no longer search.
      throw error;
    }
    judged = answer.moves;
    const refutations = judged.map(({ refutation }, index) =>
      reasonsFor(frames[index + 1].position, refutation, signal),
    );
    draw(judged, await Promise.all(refutations), ply, goTo);
    if (judged.every(({ before, after }) => before && after)) break;
  }
  sumUp(judged);
}
