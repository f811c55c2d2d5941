// The three dialogs: a new game, a pasted position, and a link to share.

import { post } from "./api.js";
import { COMPUTERS, HUMAN, SIDES } from "./catalogue.js";
import { GAMES } from "./games.js";
import { byId, capitalised, html, say } from "./dom.js";
import { analysisLink } from "./links.js";

const WATCH = "watch";
const OPPONENTS = {
  ...COMPUTERS,
  [HUMAN]: { title: "A second person", note: "on this screen" },
  [WATCH]: { title: "Two computers", note: "sit back and watch" },
};

const setup = byId("setup").querySelector("form");
const paste = byId("paste-dialog").querySelector("form");
const share = byId("share-dialog").querySelector("form");

const options = (table) => Object.entries(table).map(([name, { title }]) => new Option(title, name));

function explainSetup() {
  const opponent = setup.elements.opponent.value;
  byId("watched").hidden = opponent !== WATCH;
  const isComputer = Object.hasOwn(COMPUTERS, opponent);
  say(byId("first-X"), isComputer ? "You (X)" : "X");
  say(byId("first-O"), isComputer ? "The computer (O)" : "O");
}

export function askForGame(title, { players, first }, onStart) {
  const { opponent, X, O } = setup.elements;
  const watching = players.X !== HUMAN;
  opponent.value = watching ? WATCH : players.O;
  [X.value, O.value] = watching ? [players.X, players.O] : ["level5", "level4"];
  setup.elements.first.value = first ?? "X";
  setup.onsubmit = () => {
    const chosen =
      opponent.value === WATCH ? { X: X.value, O: O.value } : { X: HUMAN, O: opponent.value };
    onStart({ players: chosen, first: setup.elements.first.value });
  };
  say(byId("setup-title"), `New game: ${title}`);
  explainSetup();
  byId("setup").showModal();
  setup.querySelector("input:checked").focus();
}

export function askForPosition() {
  const reading = new AbortController();
  byId("paste-dialog").onclose = () => reading.abort();
  paste.onsubmit = async (event) => {
    event.preventDefault();
    const { position, game, board } = paste.elements;
    const question = { position: position.value, game: game.value || null };
    if (board.value) question.board = Number(board.value);
    try {
      const frame = await post("position", question, reading.signal);
      location.hash = analysisLink({ start: frame.position });
      byId("paste-dialog").close();
      paste.reset();
    } catch (error) {
      if (!reading.signal.aborted) byId("paste-error").textContent = capitalised(error.message);
    }
  };
  say(byId("paste-error"), "");
  byId("paste-dialog").showModal();
}

export function showLink(position) {
  share.elements.link.value = location.href;
  share.elements.position.value = position;
  say(byId("copy"), "Copy the link");
  byId("share-dialog").showModal();
  share.elements.link.select();
}

byId("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(share.elements.link.value);
    say(byId("copy"), "Copied");
  } catch {
    // Browsers keep the clipboard from a page that comes from another machine without HTTPS.
    share.elements.link.select();
    say(byId("copy"), "Selected: copy it by hand");
  }
});

for (const [value, { title, note }] of Object.entries(OPPONENTS)) {
  const radio = html("input", { type: "radio", name: "opponent", value });
  const words = html("span", {}, title, " ", html("small", {}, note));
  byId("opponents").append(html("label", {}, radio, words));
}
for (const side of SIDES) setup.elements[side].append(...options(COMPUTERS));
setup.addEventListener("change", explainSetup);
paste.elements.game.append(...options(GAMES));
for (let board = 0; board < 9; board++) paste.elements.board.add(new Option(board + 1, board));
for (const cancel of document.querySelectorAll("[data-close]")) {
  cancel.addEventListener("click", () => cancel.closest("dialog").close());
}
