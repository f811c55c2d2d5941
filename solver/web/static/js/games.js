// The server's list of games, by name. The page starts once it has come.

import { listGames } from "./api.js";

export const GAMES = Object.fromEntries((await listGames()).map((game) => [game.name, game]));
