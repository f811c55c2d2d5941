// @ts-check
// Addresses. One names a game in this browser's store, or holds a whole analysis, or both.

import { hasFixedMainLine, isSameLine, startsWith } from "./lines.js";

/** @import { Game, Study } from "./types.js" */

const TAG = "tag.";
const VERSION = "2"; // such a link ends in END, so that one that was cut short is noticed
const END = "&end";

/** @type {(view: string, query: URLSearchParams) => string} */
const address = (view, query) => `#${view}?${query}`.replaceAll("%3A", ":").replaceAll("%2F", "/");

/** @type {(text: string | null) => string[]} */
const words = (text) => text?.match(/\S+/g) ?? [];

/** @type {(study: Partial<Study> & {start: string}, id?: string) => string} */
export function analysisLink(study, id) {
  const { start, moves = [], ply = moves.length, lines = [], tags = {} } = study;
  const fields = [["position", start]];
  if (moves.length) fields.push(["moves", moves.join(" ")]);
  if (ply !== moves.length) fields.push(["ply", `${ply}`]);
  if (lines.some((line) => !isSameLine(line, moves))) {
    for (const line of lines) fields.push(["line", line.join(" ")]);
  }
  // Last, so that no result comes with a part of its moves.
  for (const [name, value] of Object.entries(tags)) fields.push([TAG + name, value]);
  if (id) fields.push(["id", id]);
  if (fields.length === 1) return address("analyse", new URLSearchParams(fields));
  return address("analyse", new URLSearchParams([["v", VERSION], ...fields])) + END;
}

/** @type {(name: string, id?: string) => string} */
export const playLink = (game, id) =>
  address("play", new URLSearchParams(id ? { game, id } : { game }));

/** @type {(game: Game) => string} */
export const storedLink = (game) =>
  game.view === "play" ? playLink(game.name, game.id) : analysisLink(game, game.id);

/** @type {(position: string) => string} */
export const editorLink = (position) => address("edit", new URLSearchParams({ position }));

/** @param {string} link */
export function showAddress(link) {
  if (location.hash !== link) history.replaceState(null, "", link);
}

/** @param {string} hash */
export function readLink(hash) {
  const [, view, search] = hash.match(/^#?([^?]*)\??(.*)$/s) ?? [];
  const query = new URLSearchParams(search);
  const moves = words(query.get("moves"));
  const ply = Number(query.get("ply") ?? moves.length);
  const isPly = Number.isInteger(ply) && ply >= 0 && ply <= moves.length;
  const named = [...query].filter(([key]) => /^tag\.(?!Game$|Position$|Format$)\w+$/.test(key));
  const tags = Object.fromEntries(
    named.map(([key, value]) => [key.slice(TAG.length), value.replace(/\s/g, " ")]),
  );
  const lines = query.getAll("line").map(words);
  if (!lines.length && hasFixedMainLine({ tags })) lines.push(moves);
  // A link without a version has no end mark, but any lines that it has hold its moves.
  const lacksLine = lines.length > 0 && !lines.some((line) => startsWith(line, moves));
  return {
    view,
    id: query.get("id"),
    game: query.get("game"),
    start: query.get("position"),
    moves,
    ply: isPly ? ply : moves.length,
    lines,
    tags,
    isCut: query.has("v") ? !query.has("end") : lacksLine,
  };
}
