// Chooses the view from the address, and connects the page's buttons to it.

import { AnalysisTable } from "./analysis-table.js";
import { button, byId, capitalised, onPress } from "./dom.js";
import "./double-press.js";
import { Editor } from "./editor.js";
import { TABS } from "./games.js";
import { analysisLink, editorLink, readLink, storedLink } from "./links.js";
import { report, showAlert } from "./notices.js";
import { askForText } from "./paste.js";
import { emptyGame, PlayTable } from "./play-table.js";
import { drawResults } from "./results.js";
import { askForSize } from "./sizes.js";
import { currentStage as table } from "./stage.js";
import { saveSetting, setting } from "./storage.js";
import { latestGame, storedGame } from "./store.js";

// Each view, and the link of the header that stands for it.
const VIEWS = { play: "play", analyse: "analyse", edit: "analyse", puzzles: "puzzles", results: "results" };

/** The name of the game that was last played in this tab, or before that in any. */
let lastName = typeof setting("game") === "string" ? setting("game") : "classic";
/** Whether this tab has been in a stored analysis, and has shown no game since. */
let leadsBack = false;
/** Aborted at the next change of the address. */
let visit = new AbortController();

function play({ id, game }, choices = {}) {
  const named = storedGame(id);
  const name = game ?? lastName;
  const resumed = named?.view === "play" ? named : latestGame("play", name);
  const chosen = resumed ?? emptyGame(name, choices);
  new PlayTable(chosen, { leadsBack }).open();
  if (id && chosen !== named) {
    showAlert("That game is not in this browser. Share makes a link that works anywhere.");
  }
}

function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const left = table();
  if (left instanceof PlayTable) lastName = left.game.name;
  if (left) leadsBack = left instanceof AnalysisTable && left.isStored;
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
    play(link);
  } else if (view === "analyse") {
    new AnalysisTable({ ...link, start: link.start ?? lastName }).open();
  } else if (view === "edit") {
    new Editor(link.start ?? lastName).open();
  } else if (view === "puzzles") {
    table()?.close();
    const name = link.game ?? left?.name ?? lastName;
    import("./puzzles.js").then(({ showPuzzle }) => showPuzzle(name, signal)).catch(report);
  } else {
    table()?.close();
    drawResults();
  }
}

/** Each game's tab leads to where the visitor left off in that game. */
function chooseGame(name, choices = {}) {
  if (table() instanceof PlayTable) {
    leadsBack = false;
    play({ game: name }, choices);
  } else if (table() instanceof Editor) {
    location.hash = editorLink(name);
  } else if (name !== table().name) {
    const latest = latestGame("analyse", name);
    location.hash = latest ? storedLink(latest) : analysisLink({ start: name });
  }
}

/** A board of another size is played against the same opponent. */
function chooseSize() {
  const { players, first } = table().game ?? {};
  askForSize(table().name, (name) => chooseGame(name, { players, first }));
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
  "analyse-game": () => table().analyse(),
  "new-analysis": () => (location.hash = analysisLink({ start: table().name })),
  "share-game": () => table().share(),
  size: chooseSize,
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
for (const [name, title] of Object.entries(TABS)) {
  byId("size").before(button({ "data-game": name }, () => chooseGame(name), title));
}
// If the browser will store nothing, the warning is there from the start and moves nothing later.
saveSetting("game", lastName);
addEventListener("storage", () => table()?.follow?.());
addEventListener("keydown", stepByArrow);
addEventListener("hashchange", ({ newURL }) => {
  // The event comes late, and the view that is left may have written its own address meanwhile.
  history.replaceState(null, "", newURL);
  route();
});
route();
