// @ts-check
// The puzzles: the solver makes one, and <ttt-board puzzle> judges the visitor's moves. Its address
// has the seed, so a link gives everybody the same one. It is loaded only when it is opened.

import { post, postOnce } from "./api.js";
import { boardNamed } from "./board.js";
import { Game } from "./board/game.js";
import { counted, enable, html, onPress, say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, GAMES } from "./games.js";
import { analysisLink, showAddress } from "./links.js";
import { report } from "./notices.js";
import { reasonsFor } from "./reasons.js";

const WINS_IN = [1, 2, 3, 4, 5];
const NODES = 20_000_000; // to look for one puzzle; unlike a time, they let a seed repeat it

const board = boardNamed("puzzle-board");
const task = element("puzzle-task", HTMLElement);
const why = element("puzzle-why", HTMLElement);
const form = element("puzzle-form", HTMLFormElement);
const games = element("puzzle-game", HTMLSelectElement);
const moves = element("puzzle-moves", HTMLSelectElement);
const analyse = element("puzzle-analyse", HTMLAnchorElement);

/** @type {{position: string, solution: string[], signal: AbortSignal} | undefined} */
let shown;

/** @type {(route: string) => (body: object, options?: {signal?: AbortSignal}) => Promise<any>} */
const asking = (route) => (body, options) => post(route, body, options?.signal ?? shown?.signal);
const solver = { position: asking("position"), solve: asking("solve"), move: asking("move") };
const game = new Game(board, async () => solver);

/** @type {(game: string, winIn: string, seed?: string | null) => string} */
function link(game, winIn, seed) {
  seed ??= `${Math.floor(Math.random() * 1e6)}`;
  return `#puzzles?${new URLSearchParams({ game, win_in: winIn, seed })}`;
}

/** @type {(name: string, signal: AbortSignal) => Promise<void>} */
export async function showPuzzle(name, signal) {
  signal.throwIfAborted();
  signal.addEventListener("abort", () => game.stop());
  const given = new URLSearchParams(location.hash.split("?")[1]);
  const winIn = WINS_IN.find((count) => `${count}` === given.get("win_in")) ?? Number(moves.value);
  const address = link(name, `${winIn}`, given.get("seed")?.match(/^\d{1,15}$/)?.[0]);
  showAddress(address);
  shown = undefined;
  moves.value = `${winIn}`;
  offer(false);
  why.replaceChildren();
  say(task, "Looking for a puzzle…");
  try {
    showGame(await gameNamed(name, signal));
    const seed = Number(address.split("seed=")[1]);
    const fields = { position: games.value, win_in: winIn, seed, nodes: NODES };
    const { position, solution } = await postOnce("puzzle", fields, signal);
    if (!position) return say(task, `No win in ${winIn} was found. Try fewer moves.`);
    const { to_move } = await postOnce("position", { position }, signal);
    shown = { position, solution, signal };
    say(task, `${to_move} to move and win in ${counted(winIn, "move")}`);
    analyse.href = analysisLink({ start: position });
    game.settings = { position, puzzle: true };
    game.restart();
    offer(true);
  } catch (error) {
    if (!signal.aborted) say(task, "There is no such puzzle.");
    throw error;
  }
}

/** @param {{name: string, rules?: string}} chosen */
function showGame({ name, rules = "" }) {
  games.replaceChildren(...Object.values(GAMES).map((each) => new Option(each.title, each.name)));
  games.value = name;
  say(element("puzzle-rules", HTMLElement), rules);
}

/** @param {boolean} isShown */
function offer(isShown) {
  board.style.visibility = isShown ? "" : "hidden";
  enable("puzzle-solution", isShown);
  if (!isShown) analyse.href = "#analyse";
}

/** @type {(position: string, line: string[], signal: AbortSignal) => Promise<void>} */
async function tell(position, line, signal) {
  const reasons = await reasonsFor(position, line, signal);
  why.replaceChildren(
    ...reasons.map(({ by, sentence }) => html("span", {}, html("b", { class: by }, `${by} `), sentence)),
  );
}

/** The position in which the visitor last chose a cell. */
let chosenIn = "";
board.addEventListener("choose", () => (chosenIn = game.current?.position ?? ""));
board.addEventListener("move", (event) => {
  const { move, correct } = /** @type {CustomEvent} */ (event).detail;
  if (shown && correct !== undefined) tell(chosenIn, [move], shown.signal).catch(report);
});
onPress("puzzle-solution", () => shown && tell(shown.position, shown.solution, shown.signal).catch(report));

for (const type of ["submit", "change"]) {
  form.addEventListener(type, (event) => {
    event.preventDefault();
    location.hash = link(games.value, moves.value);
  });
}
moves.append(...WINS_IN.map((count) => new Option(counted(count, "move"), `${count}`)));
moves.value = "2";
showGame({ name: "classic" });
