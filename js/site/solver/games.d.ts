/** `make site` writes games.js, from solver/_games.py. */
export const GAMES: { name: string }[];
export const FLAT_WORDS: Record<string, Record<string, string>>;
