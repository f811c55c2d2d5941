// What the browser keeps. A change of format takes a new version in the prefix.

import { COMPUTERS, HUMAN, SIDES } from "./catalogue.js";
import { showWarning } from "./notices.js";

const PREFIX = "ttt-solver:v2:";
const OLD_PREFIX = "ttt-solver:v1:";
const MAX_RESULTS = 500;
const refused = new Map(); // what the browser would not store, until the page is closed

function read(name) {
  try {
    const text = refused.get(name) ?? localStorage.getItem(PREFIX + name);
    return JSON.parse(text ?? localStorage.getItem(OLD_PREFIX + name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    refused.delete(name);
  } catch {
    refused.set(name, JSON.stringify(value));
    showWarning("This browser refuses to store games, so a reload will lose them.");
  }
}

const isPlayer = (name) => name === HUMAN || Object.hasOwn(COMPUTERS, name);

const isGame = (game) =>
  typeof game?.start === "string" &&
  Array.isArray(game.moves) &&
  Array.isArray(game.lines ?? []) &&
  (game.lines ?? []).every(Array.isArray) &&
  SIDES.every((side) => isPlayer(game.players?.[side]));

const isResult = (result) =>
  isGame(result) &&
  typeof result.game === "string" &&
  [...SIDES, "draw"].includes(result.outcome) &&
  !Number.isNaN(Date.parse(result.date));

export const setting = (name) => read("settings")?.[name];
export const saveSetting = (name, value) => write("settings", { ...read("settings"), [name]: value });

const isInProgress = (game) =>
  isGame(game) && Number.isInteger(game.ply) && game.ply >= 0 && game.ply <= game.moves.length;

export function savedGame(name) {
  const game = read(`game:${name}`);
  if (!isInProgress(game)) return undefined;
  // Version 1 had no ids, so a finished game finds its result by the moves.
  const isItsResult = (result) => result.game === name && `${result.moves}` === `${game.moves}`;
  const id = game.id ?? (game.recorded ? results().find(isItsResult)?.id : undefined);
  return { ...game, id, previous: isInProgress(game.previous) ? game.previous : undefined };
}

export const saveGame = (name, game) => write(`game:${name}`, game);

export function results() {
  const stored = read("results");
  const whole = Array.isArray(stored) ? stored.filter(isResult) : [];
  return whole.map((result) => ({ id: result.date, ...result }));
}

const resultsBut = ({ id }) => results().filter((result) => result.id !== id);
const newestFirst = (one, other) => Date.parse(other.date) - Date.parse(one.date);

/** A game has one result, so this replaces any that it had. */
export const addResult = (result) =>
  write("results", [result, ...resultsBut(result)].sort(newestFirst).slice(0, MAX_RESULTS));

export const removeResult = (result) => write("results", resultsBut(result));
