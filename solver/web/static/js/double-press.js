// @ts-check
// A press may open or close a dialog. The second half of a double press must not hit what appears.

const WITHIN_MS = 500;
const WITHIN_PIXELS = 30;

/** @type {{press: MouseEvent, dialog: Element | null} | undefined} */
let last;

/** @param {MouseEvent} press */
function dropStrayPress(press) {
  const dialog = document.querySelector("dialog[open]");
  const isByPointer = press.detail > 0;
  if (isByPointer && last && last.dialog !== dialog) {
    const isSoon = press.detail > 1 || press.timeStamp - last.press.timeStamp < WITHIN_MS;
    if (isSoon && Math.hypot(press.x - last.press.x, press.y - last.press.y) < WITHIN_PIXELS) {
      press.preventDefault();
      press.stopPropagation();
      return;
    }
  }
  last = isByPointer ? { press, dialog } : undefined;
}

addEventListener("click", dropStrayPress, { capture: true });
