import type { Cells, Drawing, Player, Side } from "./types.js";

export interface MoveDetail {
  move: string;
  /** The move's index in `cells`. */
  cell: number;
  by: Side;
  /** The canonical string of what the board now shows. */
  position: string;
  /** Only for the visitor's moves in a puzzle. A wrong one is taken back. Null if it is not proven. */
  correct?: boolean | null;
}

export interface EndDetail {
  outcome: Side | "draw";
  position: string;
}

export interface TttBoardEventMap extends HTMLElementEventMap {
  move: CustomEvent<MoveDetail>;
  end: CustomEvent<EndDetail>;
}

/** `<ttt-board>`. Each setting is also an attribute. */
export class TttBoard extends HTMLElement {
  /** Where the game starts. The default is classic's empty board. */
  position: string | Cells | null;
  /** If the position does not name it. */
  game: string | null;
  /** Played before the visitor's first move. */
  moves: string | (string | number)[] | null;
  /** Without one, the visitor moves for both sides. */
  opponent: Player | "human" | null;
  /** The visitor's side against a computer. The default is the side to move. */
  side: Side | null;
  /** The most seconds for each search. The default is 1. */
  time: number | string | null;
  /** Shows the value of each move. */
  analysis: boolean;
  /** Hides the values, and judges the visitor's moves. */
  puzzle: boolean;
  /** What the board shows; null until it has loaded. */
  readonly current: Drawing | null;
  /** Goes back to `position` and `moves`. */
  restart(): void;

  addEventListener<K extends keyof TttBoardEventMap>(
    type: K,
    listener: (this: TttBoard, event: TttBoardEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "ttt-board": TttBoard;
  }
}
