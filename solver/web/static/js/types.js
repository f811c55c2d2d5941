// @ts-check
// The shapes that the page's modules pass around. docs/http-api.md has the solver's in full.

/**
 * @typedef {object} Frame An answer of /api/position.
 * @property {string} position
 * @property {string} game
 * @property {"X" | "O"} to_move
 * @property {"X" | "O" | "draw" | null} outcome
 * @property {string[]} cells
 * @property {string[]} cell_names
 * @property {(string | null)[]} boards
 * @property {number[]} shape
 * @property {number[]} winning_cells
 * @property {number[][]} winning_lines
 * @property {number[][]} winning_board_lines
 * @property {number[][]} made_lines
 */

/** @typedef {string[]} Line The moves from a game's start. */
/** @typedef {Record<string, string>} Tags A record's tags, by name. */

/**
 * @typedef {object} Study A start, and the moves that were tried from it.
 * @property {string} start
 * @property {Line} moves The line on show.
 * @property {number} [ply] How many of those moves are on the board.
 * @property {Line[]} [lines] The main line, and then the variations.
 * @property {Tags} [tags]
 * @property {Frame["outcome"]} [outcome] At the end of the main line.
 */

/**
 * @typedef {object} Keeping What the store knows of a study. docs/web.md has the format.
 * @property {string} id
 * @property {"play" | "analyse"} view
 * @property {string} name The name of the game, such as "classic".
 * @property {Record<"X" | "O", string>} players
 * @property {string} date Of the last change, or of the end of a game that was played.
 */

/** @typedef {Study & Keeping & {ply: number, lines: Line[]}} Game A game or an analysis. */

export {};
