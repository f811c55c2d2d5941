// An analysis lives in its address, so that it can be shared, bookmarked and reloaded.

import { isSameLine } from "./lines.js";

const TAG = "tag.";

const address = (view, query) => `#${view}?${query}`.replaceAll("%3A", ":").replaceAll("%2F", "/");
const words = (text) => text?.match(/\S+/g) ?? [];

export function analysisLink(study) {
  const { start, moves = [], ply = moves.length, lines = [], tags = {} } = study;
  const query = new URLSearchParams({ position: start });
  if (moves.length) query.set("moves", moves.join(" "));
  if (ply !== moves.length) query.set("ply", ply);
  for (const [name, value] of Object.entries(tags)) query.set(TAG + name, value);
  if (lines.some((line) => !isSameLine(line, moves))) {
    for (const line of lines) query.append("line", line.join(" "));
  }
  return address("analyse", query);
}

export const editorLink = (position) => address("edit", new URLSearchParams({ position }));

export function showAddress(link) {
  if (location.hash !== link) history.replaceState(null, "", link);
}

export function readLink(hash) {
  const [, view, search] = hash.match(/^#?([^?]*)\??(.*)$/s);
  const query = new URLSearchParams(search);
  const moves = words(query.get("moves"));
  const ply = Number(query.get("ply") ?? moves.length);
  const isPly = Number.isInteger(ply) && ply >= 0 && ply <= moves.length;
  const tags = [...query]
    .filter(([key]) => /^tag\.(?!Game$|Position$)\w+$/.test(key))
    .map(([key, value]) => [key.slice(TAG.length), value.replace(/\s/g, " ")]);
  return {
    view,
    start: query.get("position"),
    moves,
    ply: isPly ? ply : moves.length,
    lines: query.getAll("line").map(words).filter((line) => line.length),
    tags: Object.fromEntries(tags),
  };
}
