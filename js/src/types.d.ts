export type Side = "X" | "O";
export type Outcome = Side | "draw" | null;
/** Null unless it is proven. */
export type Value = "win" | "draw" | "loss" | null;
export type Player =
  | "best" | "level1" | "level2" | "level3" | "level4" | "level5"
  | "adaptive" | "random" | "minimax" | "alphabeta"
  | `skill${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}`;

/** "X" or 1; "O", -1 or 2; and for an empty cell null, "", "." or 0. A string may be a whole row. */
export type Cells =
  | readonly (string | number | null | undefined | Cells)[]
  | Int8Array | Uint8Array | Int32Array | Float32Array;

export interface PositionFields {
  /** Text such as "X...O....", a game's name for its empty board, or a flat or nested array. */
  position: string | Cells;
  /** If the position does not name it; by default the number of cells decides. */
  game?: string | null;
  /** If the position does not say; by default the side with fewer marks. */
  to_move?: Side | null;
  /** Ultimate's board to play in, from 0; -1 for any. */
  board?: number | null;
  /** Whether ultimate's cells run board by board, or along the rows of its picture. */
  order?: "boards" | "rows" | null;
  /** Played first: names or cell numbers, or one string such as "1. B2 A1". */
  moves?: (string | number)[] | string | null;
  /** How bare numbers in moves count: from 1; as a row and a column from 0; as cells from 0. */
  notation?: "standard" | "codingame" | "cells" | null;
}

export interface SearchFields extends PositionFields {
  /** Seconds. The default is 1, or no clock if `nodes` or `depth` is given. */
  time?: number | null;
  nodes?: number | null;
  depth?: number | null;
}

export interface SolveFields extends SearchFields {
  /** Also judge every legal move. */
  all?: boolean;
  /** Also find the distance in the large games. */
  distance?: boolean;
  /** False searches even what an opening book knows. */
  book?: boolean;
}

export interface MoveFields extends SearchFields {
  player?: Player;
  /** Repeats the player's random choices. */
  seed?: number | null;
  /** From 1 to 10, which is full strength. It weakens "best". */
  skill?: number | null;
}

/** `moves` is the game. `time` is for all of it; `nodes` and `depth` are for each position. */
export interface ReviewFields extends SearchFields {
  book?: boolean;
}

/** The random games start from the position. `nodes` and `seed` together repeat a puzzle. */
export interface PuzzleFields extends Omit<SearchFields, "depth"> {
  /** The winner's own moves. The default is 2. */
  win_in?: number;
  seed?: number | null;
}

export interface Standing {
  /** The canonical string. */
  position: string;
  game: string;
  to_move: Side;
  outcome: Outcome;
}

/** What a front end needs to draw a position without knowing the rules. */
export interface Drawing extends Standing {
  shape: number[];
  /** Floor by floor in 3D, and board by board in ultimate. */
  cells: ("." | Side)[];
  cell_names: string[];
  legal_moves: string[];
  legal_cells: number[];
  /** Why each other cell cannot be played. */
  illegal_moves: Record<string, string>;
  winning_cells: number[];
  winning_lines: number[][];
  /** Every line that one player has filled. */
  made_lines: number[][];
  forced_board: number | null;
  boards: Outcome[];
  winning_board_lines: number[][];
}

export interface Verdict {
  value: Value;
  /** Plies to the end, where that is known exactly. */
  distance: number | null;
  /** The least and the most plies that a proven win or loss can take. */
  distance_bounds: [number, number] | null;
  /** The expected result, from -1 to 1. */
  score: number;
}

/** As the player who makes the move sees it. */
export interface MoveValue extends Verdict {
  move: string;
  cell: number;
  /** The move, and the best line after it. */
  pv: string[];
  pv_cells: number[];
  /** 0 if the move was not searched; its score then says nothing. */
  depth: number;
}

/** As the side to move sees it. */
export interface Solution extends Standing, Verdict {
  proven: boolean;
  /** Where the value is not proven: the side to move cannot force a win in so many plies. */
  no_win_within: number | null;
  /** Likewise, it cannot be forced to lose in so many. */
  no_loss_within: number | null;
  best_move: string | null;
  /** The best move's index in `cells`. */
  cell: number | null;
  /** The best line. */
  pv: string[];
  pv_cells: number[];
  depth: number;
  nodes: number;
  seconds: number;
  /** Only with `all`; best first. */
  moves?: MoveValue[];
}

export interface MoveAnswer {
  /** Null if the game was already over. */
  move: string | null;
  /** The move's index in `cells`. */
  cell: number | null;
  position: string;
}

/** As the player who made the move sees it. */
export interface MoveReview {
  move: string;
  cell: number;
  by: Side;
  best_move: string;
  best_cell: number;
  before: Value;
  after: Value;
  /** The expected results before and after the move, from -1 to 1. */
  best_score: number;
  score: number;
  /** A blunder made a proven value worse; after a doubtful move an estimate fell far. */
  judgement: "blunder" | "doubtful" | null;
  /** After a blunder, the opponent's reply and the best play from there, as far as it is proven. */
  refutation: string[];
  refutation_cells: number[];
}

/** What one move does. A move is safe if it neither loses nor lets the opponent win with the reply. */
export interface Reason {
  move: string;
  cell: number;
  by: Side;
  /** Such as "C1 blocks A3-B2-C1, and threatens both B1 and C2." */
  sentence: string;
  wins: boolean;
  /** After the move. */
  outcome: Outcome;
  /** The lines that it completes, and those that the opponent would have made there. */
  makes: string[][];
  blocks: string[][];
  /** How many lines through the cell the player has made, or still can. */
  open_lines: number;
  /** The cells where the player's next mark would now win, and would not before. */
  threats: string[];
  /** Whether there are two or more of those. */
  forks: boolean;
  /** Whether it is the only safe move, or the only legal one. */
  forced: boolean;
  /** The replies that win at once. */
  allows: string[];
  safe_replies: string[];
  /** Ultimate's board for the reply, from 0. Null for a free move, and in other games. */
  sends_to: number | null;
}

export interface Explanation {
  /** The canonical string of the start. */
  position: string;
  moves: Reason[];
}

/** Exactly one move wins within `win_in` moves of the winner, and none wins sooner. */
export interface Puzzle {
  /** Null if none was found within the limits. */
  position: string | null;
  win_in: number;
  /** That move, and the best play of both sides to the end. */
  solution: string[];
  solution_cells: number[];
}

export interface Review {
  /** The canonical string of the start. */
  position: string;
  game: string;
  /** After the moves. */
  outcome: Outcome;
  moves: MoveReview[];
}

/** Moves in parentheses. They follow the first `ply` moves of the line `parent`. */
export interface VariationText {
  /** 0 for the main line, and otherwise a variation, counted from 1. */
  parent: number;
  ply: number;
  moves: string[];
  move_lines: number[];
}

/** A game of a record as it is written. `position` and `review` check it against the rules. */
export interface GameText {
  /** The line of the text where it starts, from 1. */
  line: number;
  /** With `Game`, `Position` and `Result`, where the record gives them. */
  tags: Record<string, string>;
  /** "O" if its first move number says so, as in `1...`. */
  to_move: "O" | null;
  moves: string[];
  move_lines: number[];
  variations: VariationText[];
  /** Why its text cannot be read. */
  error: string | null;
}

export interface SearchOptions {
  /** Aborting ends the search at once, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Given the answer of `solve` so far, whenever it changes and at least twice a second. */
  onProgress?: (soFar: Solution) => void;
}

export interface Game {
  name: string;
  /** A word or two. */
  title: string;
  shape: number[];
  /** How to win, in one short sentence. */
  goal: string;
  rules: string;
  /** Fields for `position` that show the rules. */
  example: { position: string; moves: string };
  /** What the example shows. */
  caption: string;
  /** Why a game was drawn; {} is the number of boards that X won. */
  tie: string;
  /** A player that was made for this game. */
  own_opponent: Player | null;
}

export interface Solver {
  /** The games that have a name of their own. */
  games(): Promise<Game[]>;
  /** One game, which may be a flat board such as "5x5k4". */
  game(name: string): Promise<Game>;
  position(fields: PositionFields): Promise<Drawing>;
  solve(fields: SolveFields, options?: SearchOptions): Promise<Solution>;
  move(fields: MoveFields, options?: SearchOptions): Promise<MoveAnswer>;
  review(fields: ReviewFields, options?: SearchOptions): Promise<Review>;
  /** What each of `moves` does. */
  explain(fields: PositionFields): Promise<Explanation>;
  puzzle(fields: PuzzleFields, options?: SearchOptions): Promise<Puzzle>;
  records(fields: { text: string }): Promise<{ games: GameText[] }>;
  /** Ends every search and frees the workers' memory. The solver can still be used. */
  close(): void;
}

export interface LoadOptions {
  /** The most MiB that the table of each search may grow to, from 1 to 2048. The default is 256. */
  memory?: number;
  /** How many searches may run at once; others wait. The default is 2. */
  workers?: number;
}

export function load(options?: LoadOptions): Promise<Solver>;

/** One of the package's files is missing or damaged. */
export class LoadError extends Error {}

/** A bad position, move or field: what the HTTP API answers with 422. */
export class InputError extends Error {
  /** The message without its last words, which name a field as the way out. */
  reason: string;
  code?: string;
  detail?: number;
  option?: string;
  choices: string[];
}

/** The cause of a refused position or move, as data. An InputError has these. */
export interface Particulars {
  /** Such as "unknown-sign". */
  code?: string;
  /** The cell, board or count that the code is about. */
  detail?: number;
  /** The field that would settle how to read the input. */
  option?: string;
  /** That field's values that are worth trying. */
  choices?: string[];
}
