// The package's one entry. types.d.ts documents it.

import { checked } from "./fields.js";
import { fileNamed } from "./host.js";
import { Kernel } from "./kernel.js";
import { Pool } from "./pool.js";

export { InputError } from "./kernel.js";

/** @type {typeof import("./types.js").load} */
export async function load(settings = {}) {
  const { memory = 256, workers = 2 } = checked("load", settings);
  const module = await WebAssembly.compile(await fileNamed("kernel.wasm"));
  // Reading and drawing a position is instant, so it never waits behind a search.
  const kernel = await Kernel.start(module);
  const pool = new Pool(workers);

  /** @type {(route: string, fields: object, options?: import("./types.js").SearchOptions) => any} */
  async function search(route, fields, options = {}) {
    const watched = Boolean(options.onProgress);
    return pool.run({ module, memory, route, fields: checked(route, fields), watched }, options);
  }

  return {
    async position(fields) {
      kernel.setUp(checked("position", fields));
      return kernel.call("draw_position");
    },
    solve: (fields, options) => search("solve", fields, options),
    move: (fields, options) => search("move", fields, options),
    review: (fields, options) => search("review", fields, options),
    close: () => pool.close(),
  };
}
