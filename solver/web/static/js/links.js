// An analysis lives in its address, so that it can be shared, bookmarked and reloaded.

export function analysisLink({ start, moves = [], ply = moves.length }) {
  const query = new URLSearchParams({ position: start });
  if (moves.length) query.set("moves", moves.join(" "));
  if (ply !== moves.length) query.set("ply", ply);
  return `#analyse?${query}`.replaceAll("%3A", ":").replaceAll("%2F", "/");
}

export function readLink(hash) {
  const [, view, search] = hash.match(/^#?([^?]*)\??(.*)$/s);
  const query = new URLSearchParams(search);
  const moves = query.get("moves")?.match(/\S+/g) ?? [];
  const ply = Number(query.get("ply") ?? moves.length);
  const isPly = Number.isInteger(ply) && ply >= 0 && ply <= moves.length;
  return { view, start: query.get("position"), moves, ply: isPly ? ply : moves.length };
}
