// @ts-check
// The dialog that takes a position, a list of moves, records or one of the page's own links.

import { framesOf, movesOf, post, Refusal } from "./api.js";
import { capitalised, say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, GAMES } from "./games.js";
import { analysisLink } from "./links.js";
import { isRecordText, readRecords } from "./records.js";

/** @import { GameRecord } from "./records.js" */
/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Reading What the text may leave out.
 * @property {string} game
 * @property {boolean} isChosen Otherwise `game` is only the one that is open.
 * @property {number} [board]
 * @property {AbortSignal} signal
 */

const MAX_FILE_MIB = 2;

const dialog = element("paste-dialog", HTMLDialogElement);
const form = element("paste-form", HTMLFormElement);
const field = element("paste-text", HTMLTextAreaElement);
const file = element("paste-file", HTMLInputElement);
const games = element("paste-game", HTMLSelectElement);
const boards = element("paste-board", HTMLSelectElement);
const which = element("paste-record", HTMLSelectElement);

/** @type {(text: string) => void} */
const complain = (text) => say(element("paste-error", HTMLElement), capitalised(text));

/** @type {(error: unknown) => Error} */
function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @type {(record: GameRecord, reading: Reading) => Promise<string>} */
async function linkOfRecord({ tags: { Game, Position, ...tags }, moves, places, fault }, reading) {
  if (fault) throw new Refusal(fault);
  const { signal } = reading;
  const named = Game ? { ...reading, game: Game, isChosen: true } : reading;
  const start = Position ? (await readPosition(Position, named)).position : named.game;
  const { frames, refusal } = await framesOf({ start, first: undefined, moves }, signal);
  if (refusal) throw new Refusal(`line ${places[frames.length - 1]}, ${refusal}`);
  return analysisLink({ start: frames[0].position, moves: movesOf(frames), tags });
}

/**
 * Cells that name no game belong to the open one, if they fit it.
 * @type {(position: string, reading: Reading) => Promise<Frame>}
 */
async function readPosition(position, { game, isChosen, board, signal }) {
  /** @type {(fields: object) => Promise<Frame>} */
  const ask = (fields) => post("position", { position, board, ...fields }, signal);
  if (isChosen) return ask(position.startsWith(`${game}:`) ? {} : { game });
  const { title, shape } = await gameNamed(game, signal);
  const alone = await ask({}).catch(asRefusal);
  if (alone instanceof Error) {
    const asOpen = await ask({ game }).catch(asRefusal);
    if (!(asOpen instanceof Error)) return asOpen;
    if (asOpen.message === alone.message || /^\s*[^:.]+:.*:/.test(position)) throw alone;
    throw new Refusal(`${alone.message}. As ${title}: ${asOpen.message}`);
  }
  const size = shape.reduce((/** @type {number} */ a, /** @type {number} */ b) => a * b);
  const isSettled = alone.game === game || position.toLowerCase().includes(alone.game);
  return isSettled || alone.cells.length !== size ? alone : ask({ game });
}

/** @type {(text: string, reading: Reading) => Promise<string>} */
async function linkOf(text, reading) {
  const link = text.trim().match(/^\S*?(#(analyse|edit)\?[^>]*)/);
  if (link) return link[1].replace(/[\r\n]/g, "");
  if (/^\s*https?:/i.test(text)) throw new Refusal("this link holds no position: Share makes one");
  const records = readRecords(text);
  if (isRecordText(text)) return linkOfRecord(records[Math.max(0, which.selectedIndex)], reading);
  const frame = await readPosition(text, reading).catch(asRefusal);
  if (!(frame instanceof Error)) return analysisLink({ start: frame.position });
  // The solver may read it as moves in another spelling, unless its dots stand for cells.
  if (records.length !== 1 || !records[0].moves.length || /\.\S/.test(text)) throw frame;
  const moves = await linkOfRecord(records[0], reading).catch(asRefusal);
  if (moves instanceof Error) throw frame;
  return moves;
}

function listRecords() {
  const records = isRecordText(field.value) ? readRecords(field.value) : [];
  which.replaceChildren();
  for (const [index, { tags, moves }] of records.entries()) {
    const players = (tags.X || tags.O) && `${tags.X ?? "?"} v ${tags.O ?? "?"}`;
    const facts = [tags.Game, players, `${moves.length} moves`, tags.Result];
    which.add(new Option(`${index + 1}. ${facts.filter(Boolean).join(", ")}`));
  }
  which.disabled = records.length < 2;
  complain("");
}

/** @param {string} openGame */
export function askForText(openGame) {
  const work = new AbortController();
  dialog.onclose = () => dialog.open || work.abort();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const board = boards.value ? Number(boards.value) : undefined;
    const game = games.value || openGame;
    try {
      const reading = { game, isChosen: games.value !== "", board, signal: work.signal };
      location.hash = await linkOf(field.value, reading);
      dialog.close();
      form.reset();
    } catch (error) {
      if (!work.signal.aborted) complain(/** @type {Error} */ (error).message);
    }
  };
  const options = Object.values(GAMES).map(({ name, title }) => new Option(title, name));
  games.replaceChildren(games.options[0], ...options);
  listRecords();
  dialog.showModal();
}

field.addEventListener("input", listRecords);
file.addEventListener("change", async () => {
  const [chosen] = file.files ?? [];
  if (!chosen) return;
  if (chosen.size > MAX_FILE_MIB << 20) return complain(`the file is over ${MAX_FILE_MIB} MiB`);
  const text = await chosen.text();
  if (text.includes("\0") || text.includes("\ufffd")) return complain("the file is not UTF-8 text");
  field.value = text;
  listRecords();
});
for (let board = 0; board < 9; board++) boards.add(new Option(`${board + 1}`, `${board}`));
