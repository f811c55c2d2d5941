// The turn bar and the hint box above the board.

import { HUMAN, other, playerTitle, recordedTitle, SIDES, yourSide } from "./catalogue.js";
import { GAMES } from "./games.js";
import { byId, html, mark, say } from "./dom.js";

const BOARD_PLACES = [
  ...["top left", "top middle", "top right"],
  ...["middle left", "centre", "middle right"],
  ...["bottom left", "bottom middle", "bottom right"],
];

function headline({ outcome, to_move }, players, thinking) {
  const you = yourSide(players);
  if (outcome === "draw") return "It’s a draw";
  if (outcome) return outcome === you ? "You win!" : `${outcome} wins`;
  if (thinking && players[to_move] !== HUMAN) return `${to_move} is thinking…`;
  return to_move === you ? "Your turn" : `${to_move} to move`;
}

function boardHint({ game, boards, outcome, forced_board, to_move }) {
  const won = (side) => boards.filter((winner) => winner === side).length;
  const why = outcome === "draw" ? GAMES[game].tie.replace("{}", won("X")) : "";
  if (outcome && outcome !== "draw" && game.endsWith("-misere")) {
    return `${other(outcome)} made a line, and so loses.`;
  }
  if (!boards.length) return outcome ? why || "The game is over." : GAMES[game].goal;
  if (outcome) return `${why} Boards won: X ${won("X")}, O ${won("O")}.`.trim();
  if (forced_board === null) return `${to_move} may play in any open board.`;
  return `${to_move} must play in board ${forced_board + 1} (${BOARD_PLACES[forced_board]}).`;
}

export function drawStatus(frame, players, status) {
  const { thinking = false, advice = "", title = "", names = {} } = status;
  byId("turn").dataset.active = frame.outcome ?? frame.to_move;
  for (const side of SIDES) {
    const name = html("span", {}, recordedTitle(names[side]) || playerTitle(players, side));
    byId("turn").querySelector(`[data-side=${side}]`).replaceChildren(mark(side), name);
  }
  byId("loader").hidden = !thinking;
  say(byId("headline"), title || headline(frame, players, thinking));
  say(byId("hint-box"), advice || boardHint(frame));
}
