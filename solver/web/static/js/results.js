// The page of past results.

import { HUMAN, other, playerTitle, yourSide } from "./catalogue.js";
import { gameNamed, GAMES } from "./games.js";
import { button, byId, html, say } from "./dom.js";
import { analysisLink } from "./links.js";
import { offerFile, writeRecord } from "./records.js";
import { addResult, removeResult, results } from "./storage.js";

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

const asStudy = (result) => ({ ...result, tags: result.players });

/** A removed row stays until the page is left, so that no other moves up and it can be restored. */
function remover(result) {
  const toggle = () => {
    const removed = control.closest("tr").classList.toggle("removed");
    (removed ? removeResult : addResult)(result);
    say(control, removed ? "Restore" : "Remove");
    drawTotals();
  };
  const control = button({}, toggle, "Remove");
  return control;
}

function row(result) {
  const { look, text } = ending(result);
  const link = html("a", { href: analysisLink(asStudy(result)), title: "Review this game" });
  say(link, GAMES[result.game]?.title ?? result.game);
  const cells = [
    link,
    level(result),
    html("span", { class: `value proven ${look}` }, text),
    when(result.date),
    remover(result),
  ];
  return html("tr", { "data-of": result.game }, ...cells.map((cell) => html("td", {}, cell)));
}

async function fetchTitles() {
  const { signal } = new AbortController();
  for (const shown of [...byId("result-rows").children]) {
    // A game that this solver does not know keeps its name.
    const game = await gameNamed(shown.dataset.of, signal).catch(() => undefined);
    if (game) say(shown.querySelector("a"), game.title);
  }
}

export function drawResults() {
  const all = results();
  byId("result-rows").replaceChildren(...all.map(row));
  byId("no-results").hidden = all.length > 0;
  byId("save-results").hidden = all.length === 0;
  drawTotals();
  fetchTitles();
}

function drawTotals() {
  const all = results();
  const records = all.map((result) => writeRecord(asStudy(result), result.outcome));
  offerFile(byId("save-results"), "games.txt", records.join("\n"));
  const yours = all.filter(({ players }) => yourSide(players)).map(ending);
  const count = (wanted) => yours.filter(({ look }) => look === wanted).length;
  const tally = `${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost`;
  say(byId("tally"), yours.length ? `Against the computer: ${tally}` : "");
}
