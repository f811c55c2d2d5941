// Chooses the view from the address, and connects the page's buttons to it.

import { AnalysisTable } from "./analysis-table.js";
import { GAMES } from "./games.js";
import { askForPosition } from "./dialogs.js";
import { button, byId, capitalised, onPress } from "./dom.js";
import { analysisLink, readLink } from "./links.js";
import { PlayTable } from "./play-table.js";
import { drawResults } from "./results.js";
import { setting } from "./storage.js";
import { currentTable as table } from "./table.js";

const VIEWS = ["play", "analyse", "results"];

const lastGame = () => (Object.hasOwn(GAMES, setting("game")) ? setting("game") : "classic");

function route() {
  const link = readLink(location.hash);
  const view = VIEWS.includes(link.view) ? link.view : "play";
  document.title = `${capitalised(view)} · ttt-solver`;
  for (const name of VIEWS) byId(`nav-${name}`).setAttribute("aria-current", name === view);
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = part.dataset.view !== view;
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("table").hidden = view === "results";
  byId("results").hidden = view !== "results";
  if (view === "play") {
    new PlayTable(lastGame()).open();
  } else if (view === "analyse") {
    new AnalysisTable({ ...link, start: link.start ?? lastGame() }).open();
  } else {
    table()?.close();
    drawResults();
  }
}

function chooseGame(name) {
  if (table() instanceof PlayTable) new PlayTable(name).open();
  else location.hash = analysisLink({ start: name });
}

const stepBy = (plies) => table()?.goTo(table().game.ply + plies);

function stepByArrow({ key, target, altKey, metaKey }) {
  if (altKey || metaKey || target.closest("#board, dialog")) return;
  if (key === "ArrowLeft") stepBy(-1);
  if (key === "ArrowRight") stepBy(1);
}

const ACTIONS = {
  "new-game": () => table().setUp(),
  again: () => table().restart(),
  undo: () => table().undo(),
  hint: () => table().hint(),
  pause: () => table().pause(),
  resume: () => table().playOn(),
  paste: askForPosition,
  share: () => table().share(),
  step: () => table().step(),
  first: () => stepBy(-Infinity),
  back: () => stepBy(-1),
  forward: () => stepBy(1),
  last: () => stepBy(Infinity),
};

for (const [id, action] of Object.entries(ACTIONS)) onPress(id, action);
for (const [name, { title }] of Object.entries(GAMES)) {
  byId("games").append(button({ "data-game": name }, () => chooseGame(name), title));
}
addEventListener("keydown", stepByArrow);
addEventListener("hashchange", route);
route();
