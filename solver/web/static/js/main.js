// Chooses the view from the address, and connects the page's buttons to it.

import { AnalysisTable } from "./analysis-table.js";
import { button, byId, capitalised, onPress } from "./dom.js";
import "./double-press.js";
import { Editor } from "./editor.js";
import { GAMES, LISTED } from "./games.js";
import { analysisLink, editorLink, readLink } from "./links.js";
import { askForText } from "./paste.js";
import { PlayTable } from "./play-table.js";
import { drawResults } from "./results.js";
import { askForSize } from "./sizes.js";
import { currentStage as table } from "./stage.js";
import { saveSetting, setting } from "./storage.js";

// Each view, and the link of the header that stands for it.
const VIEWS = { play: "play", analyse: "analyse", edit: "analyse", results: "results" };

const lastGame = () => (typeof setting("game") === "string" ? setting("game") : "classic");

function route() {
  const link = readLink(location.hash);
  const view = Object.hasOwn(VIEWS, link.view) ? link.view : "play";
  document.title = `${capitalised(view)} · ttt-solver`;
  for (const name of Object.values(VIEWS)) {
    byId(`nav-${name}`).setAttribute("aria-current", name === VIEWS[view]);
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = !part.dataset.view.split(" ").includes(view);
  }
  if (focused.closest("[hidden]")) byId("main").focus({ preventScroll: true });
  if (view === "play") {
    new PlayTable(lastGame()).open();
  } else if (view === "analyse") {
    new AnalysisTable({ ...link, start: link.start ?? lastGame() }).open();
  } else if (view === "edit") {
    new Editor(link.start ?? lastGame()).open();
  } else {
    table()?.close();
    drawResults();
  }
}

function chooseGame(name) {
  if (table() instanceof PlayTable) new PlayTable(name).open();
  else location.hash = table() instanceof Editor ? editorLink(name) : analysisLink({ start: name });
}

function edit() {
  if (table().frame) location.hash = editorLink(table().frame.position);
}

const stepBy = (plies) => table()?.goTo?.(table().game.ply + plies);

function stepByArrow({ key, target, altKey, metaKey }) {
  if (altKey || metaKey || target.closest("#board, dialog")) return;
  if (key === "ArrowLeft") stepBy(-1);
  if (key === "ArrowRight") stepBy(1);
}

const ACTIONS = {
  "new-game": () => table().setUp(),
  undo: () => table().undo(),
  hint: () => table().hint(),
  "go-on": () => table().goOn(),
  "bring-back": () => table().bringBack(),
  "share-game": () => table().share(),
  size: () => askForSize(table().name, chooseGame),
  paste: () => askForText(table().name),
  edit,
  "edit-done": () => table().finish(),
  "edit-undo": () => table().undo(),
  "edit-clear": () => table().clear(),
  share: () => table().share(),
  step: () => table().step(),
  first: () => stepBy(-Infinity),
  back: () => stepBy(-1),
  forward: () => stepBy(1),
  last: () => stepBy(Infinity),
};

for (const [id, action] of Object.entries(ACTIONS)) onPress(id, action);
for (const name of LISTED) {
  byId("size").before(button({ "data-game": name }, () => chooseGame(name), GAMES[name].title));
}
// If the browser will store nothing, the warning is there from the start and moves nothing later.
saveSetting("game", lastGame());
addEventListener("storage", () => table()?.follow?.());
addEventListener("keydown", stepByArrow);
addEventListener("hashchange", route);
route();
