// The package's main entry. types.d.ts documents it.

import { checked } from "./fields.js";
import { fileNamed } from "./files.js";
import { gameOf, listGames } from "./games.js";
import { Kernel } from "./kernel.js";
import { Pool } from "./pool.js";
import { REQUESTS } from "./requests.js";

export { LoadError } from "./files.js";
export { InputError } from "./kernel.js";

/** @type {(most: number, usual: number) => import("./requests.js").Schema} */
const setting = (most, usual) => ({
  type: "integer",
  minimum: 1,
  maximum: most,
  default: usual,
  "x-must-be": `a whole number from 1 to ${most}`,
});
const SETTINGS = { memory: setting(2048, 256), workers: setting(64, 2) };

async function compile() {
  if (!globalThis.WebAssembly) throw new Error("this browser lacks WebAssembly, or has it turned off");
  const bytes = await fileNamed("kernel.wasm");
  return WebAssembly.compile(bytes).catch((cause) => {
    const why = "the browser is too old, or the page does not allow 'wasm-unsafe-eval'";
    throw new Error(`WebAssembly was refused: ${why}`, { cause });
  });
}

/** @type {typeof import("./types.js").load} */
export async function load(settings = {}) {
  const { memory, workers } = checked(SETTINGS, settings);
  const module = await compile();
  // Reading and drawing a position is instant, so it never waits behind a search.
  const kernel = await Kernel.start(module);
  const pool = new Pool(workers);

  /** @type {(route: string, fields: object, options?: import("./types.js").SearchOptions) => any} */
  async function search(route, given, options = {}) {
    const fields = checked(REQUESTS[route], given);
    const watched = Boolean(options.onProgress);
    return pool.run({ module, memory, route, fields, watched }, options);
  }

  /** @param {import("./types.js").PositionFields} fields */
  async function position(fields) {
    kernel.setUp(checked(REQUESTS.position, fields));
    return kernel.call("draw_position");
  }

  return {
    games: async () => listGames(),
    game: async (name) => gameOf(await position({ position: name, game: name })),
    position,
    explain: async (fields) => {
      kernel.setUp(checked(REQUESTS.explain, fields));
      return kernel.call("explain_moves");
    },
    records: async (fields) => kernel.call("split_records", checked(REQUESTS.records, fields).text),
    solve: (fields, options) => search("solve", fields, options),
    move: (fields, options) => search("move", fields, options),
    review: (fields, options) => search("review", fields, options),
    puzzle: (fields, options) => search("puzzle", fields, options),
    close: () => pool.close(),
  };
}
