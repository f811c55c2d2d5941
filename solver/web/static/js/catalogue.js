// The words for each game and player. The rules themselves are applied by the server.

export const GAMES = {
  classic: {
    title: "Classic",
    goal: "Make three in a line.",
    rules: "Take turns to mark a cell. Three of your marks in a row, a column or a diagonal win.",
    example: { position: "classic", moves: "B2 A2 A1 C1 C3" },
    caption: "X wins on the diagonal A1, B2, C3.",
  },
  cube: {
    title: "Cube",
    goal: "Make three in a line, in any direction.",
    rules:
      "Three floors make a 3×3×3 cube. Three in a straight line win: on one floor, straight " +
      "down, or slanting through all three. It cannot end in a draw.",
    example: { position: "cube", moves: "2B2 1A3 1A1 2C1 3C3" },
    caption: "X wins from corner to corner: 1A1, 2B2, 3C3.",
  },
  floors: {
    title: "Floors",
    goal: "Line up on two floors, or straight down.",
    rules:
      "Make a line on each of two floors, or take the same cell on all three. No diagonal runs " +
      "between floors. It is a draw once neither player has two floors left to make a line on.",
    example: { position: "floors", moves: "1B2 1A1 2B2 2C3 3B2" },
    caption: "X wins with B2 on all three floors.",
  },
  qubic: {
    title: "Qubic",
    goal: "Make four in a line, in any direction.",
    rules:
      "Four floors make a 4×4×4 cube. Four in a straight line win: on one floor, straight " +
      "down, or slanting through all four. Look for a move that makes two threats at once.",
    example: { position: "qubic", moves: "1B1 1D4 2B2 2D1 3B3 4D1 4B4" },
    caption: "X wins through the floors: 1B1, 2B2, 3B3, 4B4.",
  },
  ultimate: {
    title: "Ultimate",
    rules:
      "Win three small boards in a line. The cell that you play sends your opponent to the " +
      "matching board. A won or full board is closed: whoever is sent there may play in any " +
      "open one.",
    example: { position: "ultimate", moves: "5-3" },
    caption: "X played the top right cell, so O must play in the top right board.",
  },
  "ultimate-count": {
    title: "Ultimate count",
    rules:
      "As in ultimate, the cell that you play sends your opponent to the matching board, and " +
      "three won boards in a line win. If no move is left, whoever has won more boards wins.",
    example: {
      position:
        "ultimate-count:...XXXOXX/OOXXX.XXO/XO.OOOOOX/OOXXOXOXO/" +
        "OOXXOX.XO/..XOXOX.O/OXX.OX..X/..OOOOX../OXO.XXOXO:X:-",
    },
    caption: "Nobody has a line and no move is left. X wins by five boards to four.",
  },
};

export const COMPUTERS = {
  level1: { title: "Level 1", note: "plays anywhere" },
  level2: { title: "Level 2", note: "takes a win" },
  level3: { title: "Level 3", note: "builds lines" },
  level4: { title: "Level 4", note: "blocks you too" },
  level5: { title: "Level 5", note: "full strength" },
  adaptive: { title: "Adaptive", note: "learns as you play" },
};

export const HUMAN = "human";
export const SIDES = ["X", "O"];
export const other = (side) => (side === "X" ? "O" : "X");

/** The side of the one person in a game against the computer, or else undefined. */
export function yourSide(players) {
  const humans = SIDES.filter((side) => players[side] === HUMAN);
  return humans.length === 1 ? humans[0] : undefined;
}

export function playerTitle(players, side) {
  if (players[side] !== HUMAN) return COMPUTERS[players[side]].title;
  return yourSide(players) ? "You" : `Player ${side}`;
}
