// @ts-check
// Builds elements. Strings become text nodes, so nothing from a user is ever parsed as markup.

/** @typedef {Record<string, unknown>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(tag: any, attributes?: Attributes, ...children: Child[]) => any} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} side */
export function mark(side) {
  const shape =
    side === "X"
      ? svg("path", { d: "M26 26 74 74M74 26 26 74" })
      : svg("circle", { cx: 50, cy: 50, r: 27 });
  return svg("svg", { class: `mark ${side}`, viewBox: "0 0 100 100", "aria-hidden": true }, shape);
}
