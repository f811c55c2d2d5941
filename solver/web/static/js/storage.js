// @ts-check
// What the browser keeps, as JSON. A change of format takes a new version.

import { showWarning } from "./notices.js";

const VERSION = 3;
const REFUSED =
  "This browser refuses to store more, so a reload will lose your latest moves. " +
  "If it is full, save and remove some games under Results.";

/** @type {Map<string, string>} What the browser would not store, until the page is closed. */
const refused = new Map();

/** @type {(name: string, version?: number) => string} */
const keyOf = (name, version = VERSION) => `ttt-solver:v${version}:${name}`;

/** @type {(name: string, version?: number) => any} */
export function read(name, version) {
  const key = keyOf(name, version);
  try {
    return JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => boolean} Says whether it will outlast the page. */
export function write(name, value) {
  const [key, text] = [keyOf(name), JSON.stringify(value)];
  try {
    localStorage.setItem(key, text);
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, text);
    showWarning(REFUSED);
    return false;
  }
}

/** @param {string} name */
export function erase(name) {
  refused.delete(keyOf(name));
  if (storedKeys().includes(keyOf(name))) localStorage.removeItem(keyOf(name));
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @type {(prefix: string, version?: number) => string[]} The rest of each name that starts so. */
export function namesAfter(prefix, version) {
  const start = keyOf(prefix, version);
  const keys = [...new Set([...storedKeys(), ...refused.keys()])];
  return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

const settings = () => read("settings") ?? read("settings", 2) ?? read("settings", 1);

/** @type {(name: string) => any} */
export const setting = (name) => settings()?.[name];

/** @type {(name: string, value: unknown) => boolean} */
export const saveSetting = (name, value) => write("settings", { ...settings(), [name]: value });
