// The card that explains a game, with its example.

import { postOnce } from "./api.js";
import { boardNamed } from "./board.js";
import { GAMES } from "./games.js";
import { byId, say } from "./dom.js";
import { saveSetting, setting } from "./storage.js";

const picture = boardNamed("example");

export async function drawRules(name, signal) {
  const { rules, example, caption } = GAMES[name];
  const frame = await postOnce("position", example, signal);
  say(byId("rules-text"), rules);
  say(byId("example-caption"), caption);
  picture.draw(frame);
}

byId("rules").open = setting("rules") !== false;
byId("rules").addEventListener("toggle", () => saveSetting("rules", byId("rules").open));
