// The WebAssembly, the books and the networks. Each is loaded once, when it is first needed.

import { packedFile } from "./packed.js";

export class LoadError extends Error {
  name = "LoadError";
}

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const files = new Map();

/** @param {string} name */
export function fileNamed(name) {
  const bytes = files.get(name) ?? unpack(name);
  files.set(name, bytes);
  bytes.catch(() => files.delete(name));
  return bytes;
}

/**
 * Unzipping tests the file's checksum. A damaged book would give wrong answers as proven.
 * @param {string} name
 */
async function unpack(name) {
  try {
    const stream = (await packedFile(name)).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    if (!bytes.length) throw new Error("it is empty");
    return bytes;
  } catch (cause) {
    throw new LoadError(`cannot load ${name}: it is missing or damaged`, { cause });
  }
}
