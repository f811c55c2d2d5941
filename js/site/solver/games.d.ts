/** `make site` writes games.js, with the answer of GET /api/games. */
export const GAMES: object[];
