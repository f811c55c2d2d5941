// @ts-check
// The dialog that takes a position, a list of moves, records or one of the page's own links.

import { framesOf, movesOf, post, Refusal } from "./api.js";
import { capitalised, say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, GAMES } from "./games.js";
import { analysisLink } from "./links.js";

/** @import { GameText } from "../../../../js/src/types.js" */
/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Reading What the text may leave out.
 * @property {string} game
 * @property {boolean} isChosen Otherwise `game` is only the one that is open.
 * @property {number} [board]
 * @property {"O"} [to_move]
 * @property {AbortSignal} signal
 */

const MAX_FILE_MIB = 2;
const A_TAG = /^\s*\[\s*[A-Za-z]\w*\s+"/m;
const MOVE_NAME = /^(\d?[A-Z]\d\d?|\d-\d)$/i;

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

/**
 * The text as records. They are plainly so if they have what no spelling of a position has.
 * @type {(text: string, signal: AbortSignal) => Promise<{records: GameText[], arePlain: boolean}>}
 */
async function recordsIn(text, signal) {
  const { games: records } = await post("records", { text }, signal);
  const arePlain = records.length > 0 && (A_TAG.test(text) || MOVE_NAME.test(records[0].moves[0]));
  return { records, arePlain };
}

/** @type {(record: GameText, reading: Reading) => Promise<string>} */
async function linkOfRecord(record, reading) {
  if (record.error) throw new Refusal(record.error);
  const { Game, Position, ...tags } = record.tags;
  const { moves, move_lines } = record;
  const first = record.to_move ?? undefined;
  const named = { ...reading, to_move: first, ...(Game && { game: Game, isChosen: true }) };
  const start = Position ? (await readPosition(Position, named)).position : named.game;
  const { frames, refusal } = await framesOf({ start, first, moves }, reading.signal);
  if (refusal) throw new Refusal(`line ${move_lines[frames.length - 1]}, ${refusal}`);
  return analysisLink({ start: frames[0].position, moves: movesOf(frames), tags });
}

/**
 * Cells that name no game belong to the open one, if they fit it.
 * @type {(position: string, reading: Reading) => Promise<Frame>}
 */
async function readPosition(position, { game, isChosen, board, to_move, signal }) {
  /** @type {(fields: object) => Promise<Frame>} */
  const ask = (fields) => post("position", { position, board, to_move, ...fields }, signal);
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
  const { records, arePlain } = await recordsIn(text, reading.signal);
  if (arePlain) return linkOfRecord(records[Math.max(0, which.selectedIndex)], reading);
  const frame = await readPosition(text, reading).catch(asRefusal);
  if (!(frame instanceof Error)) return analysisLink({ start: frame.position });
  // The solver may read it as moves in another spelling, unless its dots stand for cells.
  if (records.length !== 1 || !records[0].moves.length || /\.\S/.test(text)) throw frame;
  const moves = await linkOfRecord(records[0], reading).catch(asRefusal);
  if (moves instanceof Error) throw frame;
  return moves;
}

let listing = new AbortController();

async function listRecords() {
  listing.abort();
  listing = new AbortController();
  which.replaceChildren();
  which.disabled = true;
  complain("");
  if (!field.value) return;
  // Whatever went wrong is said when the text is submitted.
  const found = await recordsIn(field.value, listing.signal).catch(() => undefined);
  if (!found?.arePlain) return;
  for (const [index, { tags, moves }] of found.records.entries()) {
    const players = (tags.X || tags.O) && `${tags.X ?? "?"} v ${tags.O ?? "?"}`;
    const facts = [tags.Game, players, `${moves.length} moves`, tags.Result];
    which.add(new Option(`${index + 1}. ${facts.filter(Boolean).join(", ")}`));
  }
  which.disabled = found.records.length < 2;
}

/** @param {string} openGame */
export function askForText(openGame) {
  const work = new AbortController();
  dialog.onclose = () => dialog.open || work.abort();
  work.signal.addEventListener("abort", () => listing.abort());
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
