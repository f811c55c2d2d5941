// Light or dark: the system's choice, until the toggle is used. It runs before the first paint.

import { byId } from "./dom.js";
import { saveSetting, setting } from "./storage.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const toggle = byId("theme"); // The 404 page has none.
let chosen = setting("theme");

const isDark = () => (chosen ? chosen === "dark" : systemDark.matches);

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  toggle?.setAttribute("aria-pressed", isDark());
}

toggle?.addEventListener("click", () => {
  chosen = isDark() ? "light" : "dark";
  saveSetting("theme", chosen);
  apply();
});
systemDark.addEventListener("change", apply);
apply();
