// @ts-check
// The dialog that chooses a flat board. The solver knows the limits, and says which was passed.

import { button, capitalised, say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, UNTABBED } from "./games.js";

const dialog = element("size-dialog", HTMLDialogElement);
const complaint = element("size-error", HTMLElement);
const RULES = ["exact", "misere"];
const ticks = RULES.map((rule) => element(`size-${rule}`, HTMLInputElement));
const numbers = ["rows", "columns", "line"].map((id) => element(`size-${id}`, HTMLInputElement));

// A board has one of the rules at most.
for (const tick of ticks) {
  tick.onchange = () => ticks.forEach((other) => (other.checked &&= other === tick));
}

/**
 * The solver speaks of a game's name, such as 5x5k4, which the visitor has not seen.
 * @type {(reason: string) => string}
 */
const inPlainWords = (reason) =>
  capitalised(reason.replace(/^.*: /, "").replace(/^K\b/, "the length of the line"));

/**
 * @param {string} openGame
 * @param {(name: string) => void} onChoose
 */
export function askForSize(openGame, onChoose) {
  const size = openGame.match(/^(\d+)x(\d+)k(\d+)(?:-(\w+))?$/);
  if (size) {
    numbers.forEach((input, index) => (input.value = size[index + 1]));
    ticks.forEach((tick, index) => (tick.checked = RULES[index] === size[4]));
  }
  const choose = (/** @type {string} */ name) => (dialog.close(), onChoose(name));
  element("size-others", HTMLElement).replaceChildren(
    ...UNTABBED.map(({ name, title }) => button({ type: "button" }, () => choose(name), title)),
  );
  const work = new AbortController();
  dialog.onclose = () => dialog.open || work.abort();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    const [rows, columns, line] = numbers.map((input) => input.valueAsNumber);
    const rules = RULES.filter((_, index) => ticks[index].checked);
    const name = [`${rows}x${columns}k${line}`, ...rules].join("-");
    try {
      choose((await gameNamed(name, work.signal)).name);
    } catch (error) {
      if (!work.signal.aborted) say(complaint, inPlainWords(/** @type {Error} */ (error).message));
    }
  };
  say(complaint, "");
  dialog.showModal();
}
