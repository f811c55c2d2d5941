// The page's messages: an alert, the state of the server, and a lasting warning.

import { byId, capitalised, say } from "./dom.js";

const ALERT_MS = 6000;
let timer;

/** An alert about one state of the game takes its signal, and goes when that state does. */
export function showAlert(text, signal = undefined, { lasting = false } = {}) {
  const shown = (byId("alert").textContent = capitalised(text));
  clearTimeout(timer);
  if (!lasting) timer = setTimeout(clearAlert, ALERT_MS);
  signal?.addEventListener("abort", () => byId("alert").textContent === shown && clearAlert());
}

export const clearAlert = () => say(byId("alert"), "");
export const showConnection = (text) => say(byId("connection"), text);
export const showWarning = (text) => say(byId("warning"), text);

/** The end of every chain of promises. Work that was aborted has nothing to say. */
export function report(error) {
  if (error.name !== "AbortError") showAlert(error.message);
}

// All that is outside an open dialog lies behind it, and is hidden from screen readers.
const notices = document.querySelector(".notices");
new MutationObserver(() => {
  const home = document.querySelector("dialog[open]") ?? byId("main");
  if (notices.parentElement !== home) home.append(notices);
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });
