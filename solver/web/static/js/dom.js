// Builds elements. Strings become text nodes, so nothing from a user is ever parsed as markup.

import { html } from "./board/dom.js";

export { html, mark, svg } from "./board/dom.js";

export const byId = (id) => document.getElementById(id);

export function button(attributes, onClick, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** Writes text only if it differs, because a screen reader repeats every write to a live region. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Replaces a list of buttons, and leaves the keyboard at the same place in it. */
export function refill(container, children) {
  const buttons = () => [...container.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  container.replaceChildren(...children);
  if (focused < 0) return;
  container.tabIndex = -1;
  (buttons()[focused] ?? buttons().at(-1) ?? container).focus({ preventScroll: true });
}

/** Unlike `disabled`, this does not throw the keyboard off a button that has just been used. */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);

export function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
