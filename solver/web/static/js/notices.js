// The two messages that float over the page: an alert, and the state of the server.

import { byId, capitalised, say } from "./dom.js";

const ALERT_MS = 6000;
let timer;

export function showAlert(text) {
  byId("alert").textContent = capitalised(text);
  clearTimeout(timer);
  timer = setTimeout(clearAlert, ALERT_MS);
}

export const clearAlert = () => say(byId("alert"), "");
export const showConnection = (text) => say(byId("connection"), text);

/** The end of every chain of promises. Work that was aborted has nothing to say. */
export function report(error) {
  if (error.name !== "AbortError") showAlert(error.message);
}
