// @ts-check
// The three kinds of board: flat, a stack of floors, and nested. Sizes follow the board's width.
// This is a string because bundlers have no common way to import CSS.

export const STYLES = /* css */ `
:host { display: block; min-width: 0; max-width: 100%; }
:host([hidden]), [hidden] { display: none; }
* { box-sizing: border-box; }

/* A page sets the properties that begin with --ttt. The others are the board's own. */
.board, .status {
  --x: var(--ttt-x, light-dark(#0a93d6, #52dcff));
  --o: var(--ttt-o, light-dark(#ec6a17, #ffab5c));
  --cell: var(--ttt-cell, light-dark(#fff, #232856));
  --pane: var(--ttt-grid, light-dark(#cdd1f3, #0e1029));
  --edge: var(--ttt-edge, light-dark(#cdd1f0, #30356c));
  --text: var(--ttt-text, light-dark(#1b1d42, #eef0ff));
  --muted: var(--ttt-labels, light-dark(#535887, #a9afdd));
  --accent: var(--ttt-best, light-dark(#5640d8, #ab9cff));
  --strike: var(--ttt-line, light-dark(#7b4dff, #ffe07a));
  --win: var(--ttt-win, light-dark(#0e7a48, #58e0a0));
  --draw: var(--ttt-draw, light-dark(#555a88, #b4badf));
  --loss: var(--ttt-loss, light-dark(#bd2549, #ff8299));
  --shadow: var(--ttt-shadow, 0 10px 34px light-dark(#4b3fb51f, #0007));
  --on-colour: light-dark(#fff, #0d0f26);
  --glow: light-dark(#0000, color-mix(in srgb, currentcolor 55%, #0000));
}

.board {
  --height: var(--ttt-size, 26rem);
  --margin: 1.1rem; /* for the labels of rows and columns */
  --least: 1.7rem; /* a finger's width */
  position: relative;
  display: grid;
  width: var(--height);
  max-width: 100%;
  margin: auto;
  direction: ltr;
  container-type: inline-size;
  -webkit-user-select: none;
  user-select: none;
}

.board.picture { --margin: 0rem; --least: 0rem; }
.board[data-turn="X"] { --mover: var(--x); }
.board[data-turn="O"] { --mover: var(--o); }

.pane {
  position: relative;
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: var(--gap);
  padding: var(--gap);
  border: 1px solid var(--edge);
  border-radius: calc(var(--round) + var(--gap));
  background: var(--pane);
}

.cell {
  position: relative;
  aspect-ratio: 1;
  min-width: 0;
  padding: 0;
  border: 0;
  border-radius: var(--round);
  background: var(--cell);
  color: var(--text);
  font: inherit;
  font-weight: 600;
  cursor: default;
  touch-action: manipulation;
  transition: background 0.15s;
}

.cell:focus-visible { z-index: 2; outline: 3px solid var(--text); }
.piece, .label, .tag, .strikes { position: absolute; inset: 0; pointer-events: none; }
.label { display: grid; place-content: center; font-size: var(--label); line-height: 1.35; }

.value { padding: 0.1em 0.45em; border-radius: 0.45em; white-space: nowrap; }
.value.proven { background: var(--draw); color: var(--on-colour); font-weight: 750; }
.value.win { background: var(--win); }
.value.loss { background: var(--loss); }
.value.estimate { border: 1px dashed var(--muted); font-style: italic; font-weight: 400; }

.mark.X { color: var(--x); }
.mark.O { color: var(--o); }

.mark {
  display: block;
  fill: none;
  stroke: currentcolor;
  stroke-width: 11;
  stroke-linecap: round;
  width: 100%;
  height: 100%;
  filter: drop-shadow(0 0 0.9cqw var(--glow));
  animation: land 0.22s ease-out;
}

@keyframes land { from { opacity: 0; scale: 1.5; } }

.playable .legal, .editing .cell { cursor: pointer; }
.cell:has([data-mark="X"]) { --owner: var(--x); }
.cell:has([data-mark="O"]) { --owner: var(--o); }
.cell.last { box-shadow: inset 0 0 0 2px var(--owner); }
.cell.last, .cell.winning { background: color-mix(in srgb, var(--owner) 18%, var(--cell)); }
.cell.losing { background: color-mix(in srgb, var(--loss) 22%, var(--cell)); }
.cell.best { background: color-mix(in srgb, var(--accent) 22%, var(--cell)); }
.cell.best { box-shadow: inset 0 0 0 max(2px, var(--gap) / 3) var(--accent); }

@media (hover: hover) {
  .playable .cell.legal:hover, .editing .cell.cell:hover { background: color-mix(in srgb, var(--mover) 25%, var(--cell)); }
}

/* A move's name appears under the pointer. */
.cell[data-move]::before {
  content: attr(data-move);
  position: absolute;
  top: 5%;
  left: 7%;
  color: var(--muted);
  font-size: clamp(0.55rem, var(--label) * 0.5, 0.8rem);
  font-weight: 500;
  line-height: 1.2;
  visibility: hidden;
}

@media (hover: hover) { .legal:hover:not(:has(.value))::before { visibility: visible; } }

.axis {
  position: absolute;
  display: grid;
  place-content: center;
  width: 1rem;
  height: 1rem;
  color: var(--muted);
  font-size: clamp(0.68rem, 2.2cqw, 0.85rem);
  pointer-events: none;
}

.axis { --beside: calc(50% - 0.5rem) calc(100% + var(--gap) + 2px) auto auto; }
.axis { --over: auto auto calc(100% + var(--gap) + 1px) calc(50% - 0.5rem); }
.axis.row { inset: var(--beside); }
.axis.column { inset: var(--over); }

.strikes { width: 100%; height: 100%; overflow: visible; }

.strikes polyline {
  fill: none;
  stroke: var(--strike);
  stroke-width: max(2px, 1.1cqw);
  stroke-linecap: round;
  filter: drop-shadow(0 0 0.8cqw var(--strike));
}

.strikes .lost { --strike: var(--loss); stroke-dasharray: 2cqw 3cqw; filter: none; }
.strikes .made { stroke-width: max(2px, 0.6cqw); stroke-dasharray: 0.1cqw 1.4cqw; filter: none; }

/* Cells are as large as the screen allows, but no smaller than a finger. */
.board[data-kind="flat"] {
  --across: var(--columns);
  --down: var(--rows);
  --gap: calc(6.6cqw / var(--across));
  --round: calc(12cqw / var(--across));
  --label: max(0.55rem, 18cqw / var(--across));
  --side: clamp(var(--least), (var(--height) - 1.2rem) / var(--down), 11.5rem);
  width: calc(var(--side) * var(--across) + var(--margin));
}

[data-kind="flat"] .pane { margin: var(--margin) 0 0 var(--margin); box-shadow: var(--shadow); }
[data-kind="flat"] .value { padding-inline: 0.25em; }
[data-kind="flat"] .strikes polyline { stroke-width: max(2px, 3.3cqw / var(--across)); }

/* A board with many rows and columns keeps to the screen, and a finger aims before it plays. */
.board.dense:not(.picture) { --least: 0.9rem; }
.board.dense { --label: calc(34cqw / var(--across)); }
.dense .cell[data-move]::before { display: none; }
.dense .mark { filter: none; }
.dense .value { padding-inline: 0.1em; }
.dense .value.estimate { border: 0; color: var(--muted); }
.dense .axis { font-size: clamp(0.55rem, 2.2cqw, 0.85rem); }
.board .cell.sighted { background: color-mix(in srgb, var(--mover) 16%, var(--cell)); }
.board .cell.aimed { z-index: 1; outline: 3px solid var(--mover); }

/* On a phone a wide board is turned, so that its rows run down the screen. */
@media (max-width: 36rem) {
  .board.wide:not(.picture) {
    --across: var(--rows);
    --down: var(--columns);
    & .pane { grid: repeat(var(--down), auto) / auto-flow minmax(0, 1fr); }
    & .axis.row { inset: var(--over); }
    & .axis.column { inset: var(--beside); }
  }
}

/* Floors lean like shelves, so that every winning line is straight on the screen too. */
.board[data-kind="stack"] { --apart: 3cqw; --gap: 0.8cqw; --round: 1.2cqw; --label: max(0.8rem, 3cqw); --lean: 26deg; }
.board[data-kind="stack"]:not(.picture) { width: min(40rem, var(--height) * 1.5); padding-top: 1rem; overflow-x: clip; }
.board[data-kind="stack"][data-size="4"] { --apart: 1.8cqw; --gap: 0.45cqw; --round: 0.9cqw; --label: max(0.72rem, 2.2cqw); }

@media (max-height: 44rem) {
  .board[data-kind="stack"][data-size="4"] { --apart: 0.5rem; --gap: 1px; }
}

[data-kind="stack"] .pane {
  width: 76%;
  margin: 0 auto var(--apart);
  box-shadow: calc(var(--apart) / 5) calc(var(--apart) / 2.5) 0 var(--edge), var(--shadow);
  transform: skewX(calc(-1 * var(--lean)));
}

[data-kind="stack"] .cell { aspect-ratio: auto; }
.picture[data-kind="stack"] .cell { height: 12cqw; }
.picture[data-kind="stack"][data-size="4"] .cell { height: 7.5cqw; }

/* The floors share the height of the screen, less what lies between them. */
.board[data-kind="stack"] button.cell {
  --between: calc(1.2rem + var(--rows) * (2px + var(--apart) + (var(--rows) + 1) * var(--gap)));
  height: clamp(1.5rem, (var(--height) - var(--between)) / (var(--rows) * var(--rows)), 36cqw / var(--rows));
}

[data-kind="stack"] :is(.piece, .label, .tag, .axis) { transform: skewX(var(--lean)); }
[data-kind="stack"] .piece { inset: -12% 0; }
[data-kind="stack"] .mark { stroke-width: 13; }

[data-kind="stack"] .tag {
  inset: auto calc(-1.5cqw - 1em) 0 auto;
  color: var(--muted);
  font-size: max(0.8rem, 3cqw);
  font-weight: 700;
}

.board[data-kind="nested"] {
  --gap: 0.6cqw;
  --round: 1.2cqw;
  --label: max(0.62rem, 2.5cqw);
  grid-template-columns: repeat(3, 1fr);
}

[data-kind="nested"] .pane {
  margin: 1cqw;
  border-color: color-mix(in srgb, var(--muted) 22%, var(--edge));
  transition: box-shadow 0.2s, background 0.2s;
}

[data-kind="nested"] .mark { stroke-width: 13; }
[data-kind="nested"] .value { padding-inline: 0.22em; }
[data-kind="nested"]:not(.editing) .pane:not(.lit) .cell:not(.last, .winning) {
  background: color-mix(in srgb, var(--pane) 28%, var(--cell));
}

[data-kind="nested"] .pane.lit {
  border-color: var(--mover);
  background: color-mix(in srgb, var(--mover) 22%, var(--pane));
  box-shadow: 0 0 0 max(1px, 0.3cqw) var(--mover), 0 0 3cqw color-mix(in srgb, var(--mover) 40%, #0000);
}

.pane[data-outcome="X"] { --winner: var(--x); }
.pane[data-outcome="O"] { --winner: var(--o); }
.pane[data-outcome="draw"] { --winner: var(--draw); }

.pane[data-outcome]:not([data-outcome=""]) {
  background: color-mix(in srgb, var(--winner) 18%, var(--cell));
  & .cell:not(.last) { opacity: 0.3; }
  & .cell.last { opacity: 0.65; }
  & .cell:focus-visible { opacity: 1; }
}

/* Where a won board can still be played in or edited, its cells come before its owner's mark. */
:is(.pane.lit, .editing .pane)[data-outcome]:not([data-outcome=""]) {
  & .cell:is(.last, :not(.last)) { opacity: 1; }
  & .tag { opacity: 0.3; }
}

[data-kind="nested"] .tag .mark { stroke-width: 9; }

.number {
  position: absolute;
  inset: -0.5em auto auto -0.3em;
  width: 1.3em;
  border-radius: 50%;
  background: var(--muted);
  color: var(--on-colour);
  font-size: max(0.68rem, 2.2cqw);
  font-weight: 700;
  line-height: 1.3;
  text-align: center;
  pointer-events: none;
}

.board:not(.editing) .number { display: none; }

/* The line under a board that plays by itself. It keeps its height, so that the page stays put. */
.status { display: flex; align-items: center; justify-content: center; gap: 0.8em; min-height: 3em; }
.status p { margin: 0; overflow-wrap: anywhere; }

.status button {
  flex: none;
  padding: 0.4em 0.8em;
  border: 1px solid var(--edge);
  border-radius: 0.6em;
  background: var(--cell);
  color: var(--text);
  font: inherit;
  cursor: pointer;
}

/* Forced colours take away backgrounds and shadows, so each state needs a system colour or a line. */
@media (forced-colors: active) {
  .board .mark { color: CanvasText; filter: none; }
  .board :is(.cell, .value.proven) { border: 1px solid CanvasText; }
  .board .cell.last { border-width: 3px; }
  .board .cell.best { border: 3px dashed Highlight; }
  .board .pane.lit { outline: 3px solid Highlight; }
  .board .strikes polyline { stroke: Highlight; filter: none; }
}

@media (prefers-reduced-motion: reduce) {
  * { animation: none !important; transition: none !important; }
}
`;
