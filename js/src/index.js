// The package's one entry. types.d.ts documents it.

import { checked } from "./fields.js";
import { fileNamed } from "./host.js";
import { Kernel } from "./kernel.js";
import { Pool } from "./pool.js";
import { REQUESTS } from "./requests.js";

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

/** @type {typeof import("./types.js").load} */
export async function load(settings = {}) {
  const { memory, workers } = checked(SETTINGS, settings);
  const module = await WebAssembly.compile(await fileNamed("kernel.wasm"));
  // Reading and drawing a position is instant, so it never waits behind a search.
  const kernel = await Kernel.start(module);
  const pool = new Pool(workers);

  /** @type {(route: string, fields: object, options?: import("./types.js").SearchOptions) => any} */
  async function search(route, given, options = {}) {
    const fields = checked(REQUESTS[route], given);
    const watched = Boolean(options.onProgress);
    return pool.run({ module, memory, route, fields, watched }, options);
  }

  return {
    async position(fields) {
      kernel.setUp(checked(REQUESTS.position, fields));
      return kernel.call("draw_position");
    },
    records: async (fields) => kernel.call("split_records", checked(REQUESTS.records, fields).text),
    solve: (fields, options) => search("solve", fields, options),
    move: (fields, options) => search("move", fields, options),
    review: (fields, options) => search("review", fields, options),
    close: () => pool.close(),
  };
}
