// @ts-check
// The text of the paste dialog. A long one is held outside its field, where it would freeze the tab.

import { element } from "./elements.js";

const MAX_MIB = 2;
/** The most characters that the field shows, and that a position, a list or a link can have. */
export const LONGEST_SHOWN = 64 * 1024;

const field = element("paste-text", HTMLTextAreaElement);
const file = element("paste-file", HTMLInputElement);
const { placeholder } = field;

let held = "";

export const pastedText = () => held || field.value;

/** @param {string} text */
function hold(text) {
  held = text;
  field.required = !text;
  const size = `${Math.round(text.length / 1024)} KiB`;
  field.placeholder = text ? `${size} of text is loaded. Typing replaces it.` : placeholder;
}

/**
 * @param {() => void} onChange
 * @param {(reason: string) => void} onRefusal
 */
export function watchText(onChange, onRefusal) {
  /** @param {string} text */
  function replace(text) {
    const isLong = text.length > LONGEST_SHOWN;
    hold(isLong ? text : "");
    field.value = isLong ? "" : text;
    onChange();
  }

  field.addEventListener("beforeinput", (event) => {
    const { value, selectionStart, selectionEnd } = field;
    const text = value.slice(0, selectionStart) + (event.data ?? "") + value.slice(selectionEnd);
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    if (new Blob([text]).size > MAX_MIB << 20) onRefusal(`the text is over ${MAX_MIB} MiB`);
    else replace(text);
  });
  field.addEventListener("input", () => {
    hold("");
    onChange();
  });
  field.form?.addEventListener("reset", () => hold(""));
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    if (chosen.size > MAX_MIB << 20) return onRefusal(`the file is over ${MAX_MIB} MiB`);
    const text = await chosen.text();
    if (text.includes("\0") || text.includes("\ufffd")) onRefusal("the file is not UTF-8 text");
    else replace(text);
  });
}
