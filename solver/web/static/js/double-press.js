// @ts-check
// The second half of a double press must not hit what the first brought under the pointer: a dialog,
// the page behind one, or the new meaning of a button that is marked `data-single-press`.

const WITHIN_MS = 500;
const WITHIN_PIXELS = 30;

/** @type {{press: MouseEvent, dialog: Element | null} | undefined} */
let last;

/** @type {(press: MouseEvent, dialog: Element | null) => boolean} */
function isStray(press, dialog) {
  if (!last || Math.hypot(press.x - last.press.x, press.y - last.press.y) >= WITHIN_PIXELS) {
    return false;
  }
  const isSoon = press.timeStamp - last.press.timeStamp < WITHIN_MS;
  if (last.dialog !== dialog) return press.detail > 1 || isSoon;
  if (!(press.target instanceof Element && press.target.closest("[data-single-press]"))) return false;
  // The system counts a mouse's clicks, but not every browser counts taps.
  return press.detail > 1 || (isSoon && matchMedia("(pointer: coarse)").matches);
}

/** @param {MouseEvent} press */
function dropStrayPress(press) {
  const dialog = document.querySelector("dialog[open]");
  const isByPointer = press.detail > 0;
  if (isByPointer && isStray(press, dialog)) {
    press.preventDefault();
    press.stopPropagation();
  } else {
    last = isByPointer ? { press, dialog } : undefined;
  }
}

addEventListener("click", dropStrayPress, { capture: true });
