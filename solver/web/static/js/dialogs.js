// The dialogs for a new game and for sharing one.

import { COMPUTERS, HUMAN, LEVELS, SIDES, SKILLS } from "./catalogue.js";
import { byId, html, say } from "./dom.js";
import { offerFile } from "./records.js";

const WATCH = "watch";
const SKILL = "skill";
const OPPONENTS = {
  ...LEVELS,
  [SKILL]: { title: "By skill", note: "ten steps, for the large games" },
  [HUMAN]: { title: "A second person", note: "on this screen" },
  [WATCH]: { title: "Two computers", note: "sit back and watch" },
};

const setup = byId("setup").querySelector("form");
const share = byId("share-dialog").querySelector("form");

const options = (table) => Object.entries(table).map(([name, { title }]) => new Option(title, name));

function explainSetup() {
  const opponent = setup.elements.opponent.value;
  byId("watched").hidden = opponent !== WATCH;
  byId("skilled").hidden = opponent !== SKILL;
  const isComputer = opponent !== WATCH && opponent !== HUMAN;
  say(byId("first-X"), isComputer ? "You (X)" : "X");
  say(byId("first-O"), isComputer ? "The computer (O)" : "O");
}

export function askForGame(title, { players, first }, onStart) {
  const { opponent, skill, X, O } = setup.elements;
  const watching = players.X !== HUMAN;
  const isSkill = Object.hasOwn(SKILLS, players.O);
  opponent.value = watching ? WATCH : isSkill ? SKILL : players.O;
  skill.value = isSkill ? players.O : "skill5";
  [X.value, O.value] = watching ? [players.X, players.O] : ["level5", "level4"];
  setup.elements.first.value = first ?? "X";
  setup.onsubmit = () => {
    const against = opponent.value === SKILL ? skill.value : opponent.value;
    const chosen = against === WATCH ? { X: X.value, O: O.value } : { X: HUMAN, O: against };
    onStart({ players: chosen, first: setup.elements.first.value });
  };
  say(byId("setup-title"), `New game: ${title}`);
  explainSetup();
  byId("setup").showModal();
  setup.querySelector("input:checked").focus();
}

export function showShare(link, { game, position }, record) {
  share.elements.link.value = link;
  share.elements.position.value = position;
  share.elements.record.value = record;
  offerFile(byId("save-record"), `${game}.txt`, record);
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
setup.elements.skill.append(...options(SKILLS));
setup.addEventListener("change", explainSetup);
for (const cancel of document.querySelectorAll("[data-close]")) {
  cancel.addEventListener("click", () => cancel.closest("dialog").close());
}
