// The list of all that is in the store: unfinished games, analyses and results.

import { HUMAN, other, playerTitle, recordedTitle, yourSide } from "./catalogue.js";
import { gameNamed, GAMES } from "./games.js";
import { button, byId, counted, html, say } from "./dom.js";
import { analysisLink, storedLink } from "./links.js";
import { offerFile, studyOf, writeRecord } from "./records.js";
import { removeGame, saveGame, storedGames } from "./store.js";

const isResult = ({ view, outcome }) => view === "play" && Boolean(outcome);

function when(text) {
  const date = new Date(text);
  const day = date.toLocaleDateString(undefined, { dateStyle: "medium" });
  const hour = date.toLocaleTimeString(undefined, { timeStyle: "short" });
  return html("time", { datetime: text }, day, html("span", {}, `, ${hour}`));
}

function level({ players }) {
  const you = yourSide(players);
  if (you) return playerTitle(players, other(you));
  if (players.X === HUMAN) return "Two people";
  return `${playerTitle(players, "X")} v ${playerTitle(players, "O")}`;
}

function ending({ players, outcome }) {
  const you = yourSide(players);
  if (outcome === "draw") return { look: "draw", text: "Draw" };
  if (!you) return { look: "draw", text: `${outcome} won` };
  return outcome === you ? { look: "win", text: "You won" } : { look: "loss", text: "You lost" };
}

/** A removed row stays until the page is left, so that no other moves up and it can be restored. */
function remover(game) {
  const toggle = () => {
    const removed = control.closest("tr").classList.toggle("removed");
    (removed ? removeGame : saveGame)(game);
    say(control, removed ? "Restore" : "Remove");
    drawTotals();
  };
  const control = button({}, toggle, "Remove");
  return control;
}

function row(game, href, ...facts) {
  const link = html("a", { href }, GAMES[game.name]?.title ?? game.name);
  const cells = [link, ...facts, when(game.date), remover(game)];
  return html("tr", { "data-of": game.name }, ...cells.map((cell) => html("td", {}, cell)));
}

function resultRow(game) {
  const { look, text } = ending(game);
  const [moves] = game.lines;
  const review = analysisLink(studyOf({ ...game, moves, ply: moves.length }));
  return row(game, review, level(game), html("span", { class: `value proven ${look}` }, text));
}

function analysisTitle({ tags = {} }) {
  if (!tags.X && !tags.O) return "Analysis";
  return `Analysis of ${recordedTitle(tags.X ?? "?")} v ${recordedTitle(tags.O ?? "?")}`;
}

function unfinishedRow(game) {
  const title = game.view === "play" ? level(game) : analysisTitle(game);
  return row(game, storedLink(game), title, counted(game.moves.length, "move"));
}

async function fetchTitles() {
  const { signal } = new AbortController();
  for (const shown of byId("results").querySelectorAll("[data-of]")) {
    // A game that this solver does not know keeps its name.
    const game = await gameNamed(shown.dataset.of, signal).catch(() => undefined);
    if (game) say(shown.querySelector("a"), game.title);
  }
}

export function drawResults() {
  const all = storedGames().filter(({ view, lines }) => view === "analyse" || lines.length);
  const results = all.filter(isResult);
  const unfinished = all.filter((game) => !isResult(game));
  byId("unfinished-rows").replaceChildren(...unfinished.map(unfinishedRow));
  byId("unfinished").hidden = unfinished.length === 0;
  byId("result-rows").replaceChildren(...results.map(resultRow));
  byId("no-results").hidden = results.length > 0;
  byId("save-results").hidden = results.length === 0;
  drawTotals();
  fetchTitles();
}

function drawTotals() {
  const all = storedGames().filter(isResult);
  offerFile(byId("save-results"), "games.txt", all.map(studyOf).map(writeRecord).join("\n"));
  const yours = all.filter(({ players }) => yourSide(players)).map(ending);
  const count = (wanted) => yours.filter(({ look }) => look === wanted).length;
  const tally = `${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost`;
  say(byId("tally"), yours.length ? `Against the computer: ${tally}` : "");
}
