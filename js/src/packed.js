// Where the package's binary files come from: each is a module that holds it gzipped, in base64.
// A module is the only kind of file that every bundler takes along without being told to.
// `make site` puts js/site/packed.js in this file's place.

import { MODULES } from "./built.js";

/** @param {string} name */
export async function packedFile(name) {
  const text = atob((await MODULES[name]()).default);
  return new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
}
