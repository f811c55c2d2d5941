// @ts-check
// Where pasted text can be read in several ways, the visitor is offered each of them.

import { button } from "./dom.js";
import { element } from "./elements.js";
import { GAMES } from "./games.js";

/** @import { Refusal } from "./api.js" */

/** @type {Record<string, string>} */
const WORDS = {
  boards: "Read it board by board",
  rows: "Read it row by row",
  standard: "Count from 1",
  codingame: "Rows and columns from 0",
  cells: "Cell numbers from 0",
};

const form = element("paste-form", HTMLFormElement);
const offers = element("paste-choices", HTMLElement);
const games = element("paste-game", HTMLSelectElement);
const marks = element("paste-marks", HTMLFieldSetElement);
const signs = [...marks.querySelectorAll("input")];

/** @type {Record<string, string>} */
let chosen = {};

/** What has been chosen, as fields of a request. */
export function choicesMade() {
  const given = signs.filter(({ value }) => value.trim());
  const coding = Object.fromEntries(given.map(({ name, value }) => [name, value.trim()]));
  return { order: chosen.order, notation: chosen.notation, marks: given.length ? coding : undefined };
}

/** A choice is about one text. */
export function forgetChoices() {
  chosen = {};
  offers.replaceChildren();
  marks.hidden = true;
  for (const sign of signs) sign.value = "";
}

/** @type {(option: string, choice: string) => HTMLElement} */
function offer(option, choice) {
  const choose = () => {
    if (option === "game") games.value = choice;
    else chosen[option] = choice;
    form.requestSubmit();
  };
  return button({ type: "button" }, choose, WORDS[choice] ?? `Read it as ${GAMES[choice].title}`);
}

/**
 * Shows the control that settles a refusal, and returns the refusal in words that lead to it.
 * @param {Refusal} refusal
 */
export function offerChoices({ message, code, option = "", choices }) {
  const buttons = choices.map((choice) => offer(option, choice));
  offers.replaceChildren(...buttons);
  if (buttons.length) {
    buttons[0].focus();
  } else if (code === "needs-board") {
    element("paste-board", HTMLElement).focus();
    return "choose the board to play in, under “Ultimate’s board”";
  } else if (option === "game") {
    games.focus();
    return `${message}. Choose the game under “Game”.`;
  } else if (option === "marks") {
    marks.hidden = false;
    signs[0].focus();
  }
  return message;
}
