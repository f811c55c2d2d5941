// The words for each player.

export const LEVELS = {
  level1: { title: "Level 1", note: "plays anywhere" },
  level2: { title: "Level 2", note: "takes a win" },
  level3: { title: "Level 3", note: "builds lines" },
  level4: { title: "Level 4", note: "blocks you too" },
  level5: { title: "Level 5", note: "full strength" },
  adaptive: { title: "Adaptive", note: "learns as you play" },
};

export const SKILLS = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [`skill${index + 1}`, { title: `Skill ${index + 1}` }]),
);
export const COMPUTERS = { ...LEVELS, ...SKILLS };

export const HUMAN = "human";
export const SIDES = ["X", "O"];
export const other = (side) => (side === "X" ? "O" : "X");

/** The side of the one person in a game against the computer, or else undefined. */
export function yourSide(players) {
  const humans = SIDES.filter((side) => players[side] === HUMAN);
  return humans.length === 1 ? humans[0] : undefined;
}

/** A player as a record names it, which need not be the visitor or one of these computers. */
export function recordedTitle(name) {
  if (Object.hasOwn(COMPUTERS, name)) return COMPUTERS[name].title;
  return name === HUMAN ? "Human" : name;
}

export function playerTitle(players, side) {
  if (players[side] !== HUMAN) return COMPUTERS[players[side]].title;
  return yourSide(players) ? "You" : `Player ${side}`;
}
