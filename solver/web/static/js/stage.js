// @ts-check
// The board, and whoever is using it: a game, an analysis or the editor.

import { boardNamed } from "./board.js";
import { say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, TABS } from "./games.js";
import { clearAlert } from "./notices.js";

const table = element("table", HTMLElement);
const tabs = element("games", HTMLElement);

/** @type {Stage | undefined} */
let current;

export const currentStage = () => current;
export const board = boardNamed("board");
board.addEventListener("choose", (event) => {
  current?.choose(/** @type {CustomEvent} */ (event).detail.move);
});

/**
 * On a small screen the tabs scroll sideways. One that can be seen at all stays where it is.
 * @param {Element} tab
 */
function bringIntoRow(tab) {
  const [box, row] = [tab.getBoundingClientRect(), tabs.getBoundingClientRect()];
  if (box.left > row.right || box.right < row.left) tabs.scrollLeft += box.left - row.left;
}

export class Stage {
  /** The name of the game. */
  name = "";
  #work = new AbortController();

  get signal() {
    return this.#work.signal;
  }

  /** @param {string} start a game's name, or a position */
  open(start) {
    current?.close();
    current = this;
    clearAlert();
    this.#pressTab(start.split(":")[0]);
    this.conceal();
  }

  close() {
    this.#work.abort();
    current = undefined;
  }

  /** @param {string} cell */
  choose(cell) {
    throw new TypeError(`Nothing handles a press of ${cell}.`);
  }

  /** Aborts whatever was under way for the old state. */
  renew() {
    this.#work.abort();
    this.#work = new AbortController();
    board.setAttribute("aria-busy", "true");
  }

  /** Hides the last game, which would pass for this one for as long as the solver is away. */
  conceal() {
    table.classList.add("loading");
    board.setAttribute("aria-busy", "true");
    say(element("headline", HTMLElement), "Loading…");
  }

  /**
   * Fetches the words of the game that the solver has named.
   * @param {string} name
   */
  async prepare(name) {
    const { signal } = this;
    await gameNamed(name, signal);
    signal.throwIfAborted();
    this.#pressTab(name);
  }

  reveal() {
    table.classList.remove("loading");
  }

  settle() {
    board.setAttribute("aria-busy", "false");
  }

  /** @param {string} name */
  #pressTab(name) {
    this.name = name;
    for (const tab of tabs.children) {
      const game = tab.getAttribute("data-game");
      const isPressed = game ? game === name : !Object.hasOwn(TABS, name);
      tab.setAttribute("aria-pressed", `${isPressed}`);
      if (isPressed) bringIntoRow(tab);
    }
  }
}
