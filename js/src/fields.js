// Checks what callers pass. A misspelt field is refused, since ignoring it would answer another
// question.

import { InputError } from "./kernel.js";

/** @typedef {[accepts: (value: any) => boolean, expected: string]} Rule */

const LONGEST_TEXT = 64 * 1024;

/** @type {(least: number, most: number) => Rule} */
const whole = (least, most) => [
  (value) => Number.isInteger(value) && least <= value && value <= most,
  `a whole number from ${least} to ${most}`,
];

/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === "string" && value.length <= LONGEST_TEXT;
const [isCell] = whole(0, 2 ** 31 - 1);
/** @type {(value: unknown) => boolean} */
const isMove = (value) => isCell(value) || (typeof value === "string" && /^\S{1,64}$/.test(value));
/** @type {Rule} */
const FLAG = [(value) => typeof value === "boolean", "true or false"];

/** @type {Record<string, Rule>} */
const POSITION = {
  position: [isText, "a canonical string or a game's name"],
  game: [isText, "a game's name"],
  to_move: [(value) => value === "X" || value === "O", '"X" or "O"'],
  board: whole(-1, 8),
  moves: [
    (value) => isText(value) || (Array.isArray(value) && value.every(isMove)),
    "a list of names or cell numbers, or one string of names",
  ],
};

/** @type {Record<string, Rule>} */
const SEARCH = {
  ...POSITION,
  time: [(value) => typeof value === "number" && value >= 0, "a number of seconds, 0 or more"],
  nodes: whole(0, Number.MAX_SAFE_INTEGER),
  depth: whole(0, 2 ** 30),
};

/** @type {Record<string, Record<string, Rule>>} */
const RULES = {
  load: { memory: whole(1, 2048), workers: whole(1, 64) },
  position: POSITION,
  solve: { ...SEARCH, all: FLAG, distance: FLAG, book: FLAG },
  move: {
    ...SEARCH,
    player: [isText, "a player's name"],
    seed: whole(0, Number.MAX_SAFE_INTEGER),
    skill: whole(1, 10),
  },
  review: { ...SEARCH, book: FLAG },
};

/**
 * A copy of the fields, without those that are null.
 * @template {object} Fields
 * @param {string} route
 * @param {Fields} fields
 * @returns {Fields}
 */
export function checked(route, fields) {
  const rules = RULES[route];
  if (typeof fields !== "object" || !fields) throw new InputError(`${route} takes an object`);
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(rules, name)) {
      throw new InputError(`${name}: unknown field; choose from ${Object.keys(rules).join(", ")}`);
    }
    if (!rules[name][0](value)) throw new InputError(`${name}: must be ${rules[name][1]}`);
  }
  if (rules.position && !given.some(([name]) => name === "position")) {
    throw new InputError("position: this field is required");
  }
  return /** @type {Fields} */ (structuredClone(Object.fromEntries(given)));
}
