// Builds elements. Strings become text nodes, so nothing from a user is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(attributes, onClick, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function mark(side) {
  const shape =
    side === "X"
      ? svg("path", { d: "M26 26 74 74M74 26 26 74" })
      : svg("circle", { cx: 50, cy: 50, r: 27 });
  return svg("svg", { class: `mark ${side}`, viewBox: "0 0 100 100", "aria-hidden": true }, shape);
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
