// What the browser keeps. A change of format takes a new version in the prefix.

import { COMPUTERS, HUMAN, SIDES } from "./catalogue.js";
import { showAlert } from "./notices.js";

const PREFIX = "ttt-solver:v1:";
const MAX_RESULTS = 500;
let warned = false;

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    if (!warned) showAlert("This browser refuses to store games, so a reload will lose them.");
    warned = true;
  }
}

const isPlayer = (name) => name === HUMAN || Object.hasOwn(COMPUTERS, name);

const isGame = (game) =>
  typeof game?.start === "string" &&
  Array.isArray(game.moves) &&
  SIDES.every((side) => isPlayer(game.players?.[side]));

const isResult = (result) =>
  isGame(result) &&
  typeof result.game === "string" &&
  [...SIDES, "draw"].includes(result.outcome) &&
  !Number.isNaN(Date.parse(result.date));

export const setting = (name) => read("settings")?.[name];
export const saveSetting = (name, value) => write("settings", { ...read("settings"), [name]: value });

export function savedGame(name) {
  const game = read(`game:${name}`);
  const isWhole = isGame(game) && Number.isInteger(game.ply);
  return isWhole && game.ply >= 0 && game.ply <= game.moves.length ? game : undefined;
}

export const saveGame = (name, game) => write(`game:${name}`, game);

export function results() {
  const stored = read("results");
  return Array.isArray(stored) ? stored.filter(isResult) : [];
}

export const addResult = (result) => write("results", [result, ...results()].slice(0, MAX_RESULTS));
