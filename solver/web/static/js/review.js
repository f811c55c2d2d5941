// The review of a finished game: the score after each move, and the moves that threw it away.

import { postOnce } from "./api.js";
import { button, byId, counted, html, refill, say, svg } from "./dom.js";
import { flagMove } from "./moves.js";
import { scoreForX } from "./values.js";

const SECONDS_PER_POSITION = 0.1;
const LIKELY_BLUNDER = 0.5; // the fall in an estimate that earns a question mark
const [WIDTH, HEIGHT, MARGIN, LEFT] = [340, 116, 12, 28];
const FOR_OPPONENT = { win: "loss", draw: "draw", loss: "win" };

function judge(move, before, after) {
  if (!before || !after || move === before.best_move) return undefined;
  const better = `${before.best_move} was better.`;
  if (before.proven && after.proven) {
    const left = FOR_OPPONENT[after.value];
    if (left === before.value) return undefined;
    return { sign: "??", text: `turned a proven ${before.value} into a ${left}. ${better}` };
  }
  if (before.score + after.score < LIKELY_BLUNDER) return undefined;
  return { sign: "?", text: `looks like a blunder. ${before.best_move} seems better.` };
}

function graph(results, blunders, ply, goTo) {
  const step = (WIDTH - LEFT - MARGIN) / (results.length - 1);
  const x = (index) => LEFT + index * step;
  const y = (score) => HEIGHT / 2 - score * (HEIGHT / 2 - MARGIN);
  const known = results.flatMap((result, index) =>
    result ? [{ index, cx: x(index), cy: y(scoreForX(result)), proven: result.proven }] : [],
  );
  const curve = known.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
  const area = (side, limit) => {
    // A nested svg clips the area to one player's half of the graph.
    const half = { y: limit, width: WIDTH, height: HEIGHT / 2 };
    const points = `${known[0]?.cx ?? LEFT},${y(0)} ${curve} ${x(results.length - 1)},${y(0)}`;
    const viewBox = `0 ${limit} ${WIDTH} ${HEIGHT / 2}`;
    return svg("svg", { ...half, viewBox }, svg("polygon", { class: side, points }));
  };
  const dots = known.map(({ index, cx, cy, proven }) => {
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

function draw({ moves, ply }, results, goTo) {
  const blunders = moves.map((move, index) => judge(move, results[index], results[index + 1]));
  byId("graph").replaceChildren(graph(results, blunders, ply, goTo));
  const items = blunders.flatMap((blunder, index) => {
    if (!blunder) return [];
    flagMove(index, blunder.sign);
    const side = results[index].to_move;
    const name = html("b", { class: side }, `${index + 1}. ${moves[index]}${blunder.sign}`);
    const text = ` by ${side} ${blunder.text}`;
    return [html("li", {}, button({}, () => goTo(index), name, text))];
  });
  refill(byId("blunders"), items);
  const left = results.filter((result) => !result).length;
  const summary = items.length ? counted(items.length, "blunder") : "no blunders found";
  say(byId("review-progress"), left ? `${counted(left, "position")} to go…` : summary);
}

export async function review(game, frames, goTo, signal) {
  byId("review").hidden = !(frames.at(-1).outcome && game.moves.length);
  if (byId("review").hidden) return;
  const results = frames.map(() => undefined);
  // Drawing once per screen frame lets remembered answers appear all at once.
  let request;
  const redraw = () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => signal.aborted || draw(game, results, goTo));
  };
  // Backwards, so that each search finds the proofs of the later ones in the server's table.
  for (let index = frames.length - 1; index >= 0; index--) {
    redraw();
    const question = { position: frames[index].position, time: SECONDS_PER_POSITION };
    results[index] = await postOnce("solve", question, signal);
  }
  redraw();
}
