// The page of past results.

import { HUMAN, other, playerTitle, yourSide } from "./catalogue.js";
import { GAMES } from "./games.js";
import { byId, html, say } from "./dom.js";
import { analysisLink } from "./links.js";
import { results } from "./storage.js";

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

function row(result) {
  const { look, text } = ending(result);
  const cells = [
    html("a", { href: analysisLink(result), title: "Review this game" }, GAMES[result.game].title),
    level(result),
    html("span", { class: `value proven ${look}` }, text),
    when(result.date),
  ];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

export function drawResults() {
  const all = results().filter(({ game }) => Object.hasOwn(GAMES, game));
  byId("result-rows").replaceChildren(...all.map(row));
  byId("no-results").hidden = all.length > 0;
  const yours = all.filter(({ players }) => yourSide(players)).map(ending);
  const count = (wanted) => yours.filter(({ look }) => look === wanted).length;
  const tally = `${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost`;
  say(byId("tally"), yours.length ? `Against the computer: ${tally}` : "");
}
