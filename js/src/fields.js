// Checks what callers pass against a JSON Schema. Those of the requests are the server's own.

import { InputError } from "./kernel.js";

/** @typedef {import("./requests.js").Schema} Schema */

/** @type {Record<string, (value: unknown) => boolean>} */
const TYPES = {
  array: Array.isArray,
  boolean: (value) => typeof value === "boolean",
  integer: Number.isInteger,
  null: (value) => value === null,
  number: (value) => typeof value === "number" && !Number.isNaN(value),
  object: (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  string: (value) => typeof value === "string",
};

/** @type {(value: any, schema: Schema) => boolean} */
function fits(value, { anyOf, type, enum: choices, items, minimum, maximum }) {
  if (anyOf) return anyOf.some((branch) => fits(value, branch));
  if (type && !TYPES[type](value)) return false;
  if (choices) return choices.includes(value);
  if (items) return [...value].every((item) => fits(item, items));
  if (minimum !== undefined && value < minimum) return false;
  return maximum === undefined || value <= maximum;
}

/**
 * Plain arrays, for those that are typed, or that a framework such as Vue watches through a proxy.
 * @type {(value: any) => unknown}
 */
export const plain = (value) =>
  Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(/** @type {any} */ (value), plain) : value;

/**
 * A copy of the fields, with the default for each that is null or missing.
 * @param {Record<string, Schema>} schemas by field; one with no default is required
 * @param {any} given
 */
export function checked(schemas, given) {
  if (!TYPES.object(given)) throw new InputError("the fields must be in an object");
  for (const [name, value] of Object.entries(given)) {
    if (value === null || value === undefined || Object.hasOwn(schemas, name)) continue;
    throw new InputError(`unknown field ${JSON.stringify(name)}`);
  }
  /** @type {any} */
  const fields = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const value = (fields[name] = plain(given[name]) ?? schema.default);
    if (value === undefined) throw new InputError(`${name} is required`);
    if (!fits(value, schema)) throw new InputError(`${name} must be ${schema["x-must-be"]}`);
  }
  return structuredClone(fields);
}
