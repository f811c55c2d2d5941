// How the static page gets the package's binary files. Unlike an import, a fetch can be watched
// for a stall, and can be made again past the browser's cache.

const STALL_MS = 10_000;

/** A file is asked for again only if it was no good, and the cache may hold that same copy. */
const asked = new Set();

/** @param {string} name */
export async function packedFile(name) {
  const cache = asked.has(name) ? "reload" : "default";
  asked.add(name);
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(new Error("it stalled")), STALL_MS);
  let timer = watch();
  try {
    const address = new URL(`../data/${name}.packed`, import.meta.url);
    const response = await fetch(address, { cache, signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`its host answered ${response.status}`);
    const parts = [];
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      clearTimeout(timer);
      timer = watch();
    }
    return new Blob(parts);
  } finally {
    clearTimeout(timer);
  }
}
