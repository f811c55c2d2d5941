// @ts-check
// The dialog that takes a position, a list of moves, records or one of the page's own links.

import { asRefusal, post, Refusal } from "./api.js";
import { capitalised, say } from "./dom.js";
import { element } from "./elements.js";
import { gameNamed, GAMES, LISTED } from "./games.js";
import { analysisLink } from "./links.js";
import { choicesMade, forgetChoices, offerChoices } from "./paste-choices.js";
import { LONGEST_SHOWN, pastedText, watchText } from "./paste-text.js";
import { checkedRecord, linesOf, usableLink } from "./studies.js";

/** @import { GameText } from "../../../../js/src/types.js" */
/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Reading What the text may leave out.
 * @property {string} game
 * @property {boolean} isChosen Otherwise `game` is only the one that is open.
 * @property {number} [board]
 * @property {"O"} [to_move]
 * @property {string} [order]
 * @property {string} [notation]
 * @property {object} [marks]
 * @property {AbortSignal} signal
 */

const A_TAG = /^[ \t\ufeff]*\[\s*[A-Za-z]\w*\s+"/m;
const MOVE_NAME = /^(\d?[A-Z]\d\d?|\d-\d)$/i;

const dialog = element("paste-dialog", HTMLDialogElement);
const form = element("paste-form", HTMLFormElement);
const games = element("paste-game", HTMLSelectElement);
const boards = element("paste-board", HTMLSelectElement);
const which = element("paste-record", HTMLSelectElement);

/** @param {string} text */
function complain(text) {
  const complaint = element("paste-error", HTMLElement);
  say(complaint, capitalised(text));
  if (text) complaint.scrollIntoView(); // with the choices below it, if the dialog has to scroll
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

/**
 * Only a whole list shows how its numbers count, and a review is the answer that names each move.
 * @type {(position: string, moves: string | string[], reading: Reading) => Promise<string[]>}
 */
async function namesOf(position, moves, { to_move, order, notation, signal }) {
  const question = { position, to_move, moves, order, notation, nodes: 0, book: false };
  /** @type {{moves: {move: string}[]}} */
  const review = await post("review", question, signal);
  return review.moves.map(({ move }) => move);
}

/**
 * Moves that name no game may belong to another than the open one.
 * @type {(moves: string[], reading: Reading) => Promise<string[]>}
 */
async function gamesThatFit(moves, { signal }) {
  const ask = (/** @type {string} */ position) => post("position", { position, moves }, signal);
  const answers = await Promise.all(LISTED.map((game) => ask(game).catch(asRefusal)));
  return LISTED.filter((_, index) => !(answers[index] instanceof Refusal));
}

/** @type {(record: GameText, reading: Reading) => Promise<string>} */
async function linkOfRecord(record, reading) {
  if (record.error) throw new Refusal(record.error);
  const { Game, Position } = record.tags;
  const first = record.to_move ?? undefined;
  const named = { ...reading, to_move: first, ...(Game && { game: Game, isChosen: true }) };
  const start = Position ? (await readPosition(Position, named)).position : named.game;
  const lines = linesOf(record, "moves");
  for (const [index, moves] of lines.entries()) {
    if (moves.every((move) => MOVE_NAME.test(move))) continue;
    const names = await namesOf(start, moves, named).catch(asRefusal);
    if (!(names instanceof Refusal)) lines[index] = names;
    else if (names.option) throw names;
  }
  const { study, fault } = await checkedRecord(record, { start, lines }, reading.signal);
  if (!fault) return analysisLink(study);
  const mayBeAnother = fault.line === 0 && !named.isChosen && !Position;
  const choices = mayBeAnother ? await gamesThatFit(lines[0], reading) : [];
  if (!choices.length) throw new Refusal(fault.text);
  const move = lines[0][fault.ply ?? 0];
  const reason = `${move} cannot be played in ${GAMES[named.game].title}, the open game`;
  throw new Refusal(reason, { option: "game", choices });
}

/**
 * Cells that name no game belong to the open one, if they fit it.
 * @type {(position: string, reading: Reading) => Promise<Frame>}
 */
async function readPosition(position, { game, isChosen, board, to_move, order, marks, signal }) {
  const question = { position, board, to_move, order, marks };
  /** @type {(fields: object) => Promise<Frame>} */
  const ask = (fields) => post("position", { ...question, ...fields }, signal);
  if (isChosen) return ask(position.startsWith(`${game}:`) ? {} : { game });
  const { title, shape } = await gameNamed(game, signal);
  const alone = await ask({}).catch(asRefusal);
  if (alone instanceof Error) {
    const asOpen = await ask({ game }).catch(asRefusal);
    if (!(asOpen instanceof Error)) return asOpen;
    if (asOpen.message === alone.message || /^[^:.]+:.*:/.test(position)) throw alone;
    const reasons = `${alone.message}. As ${title}: ${asOpen.message}`;
    throw new Refusal(reasons, alone.option ? alone : asOpen);
  }
  const size = shape.reduce((/** @type {number} */ a, /** @type {number} */ b) => a * b);
  const isSettled = alone.game === game || position.toLowerCase().includes(alone.game);
  return isSettled || alone.cells.length !== size ? alone : ask({ game });
}

/** @type {(text: string, reading: Reading) => Promise<string>} */
async function linkOf(text, reading) {
  const isLong = text.length > LONGEST_SHOWN;
  const link = !isLong && text.trim().match(/^\S*?(#(analyse|edit)\?[^>]*)/);
  if (link) return usableLink(link[1].replace(/[\r\n]/g, ""), reading.signal);
  if (/^\s*https?:/i.test(text)) throw new Refusal("this link holds no position: Share makes one");
  const { records, arePlain } = await recordsIn(text, reading.signal);
  if (arePlain) return linkOfRecord(records[Math.max(0, which.selectedIndex)], reading);
  if (isLong) throw new Refusal(`only game records can be over ${LONGEST_SHOWN / 1024} KiB long`);
  const frame = await readPosition(text, reading).catch(asRefusal);
  if (!(frame instanceof Error)) return analysisLink({ start: frame.position });
  // The solver may read it as moves in another spelling, unless its dots stand for cells.
  if (records.length !== 1 || !records[0].moves.length || /\.\S/.test(text)) throw frame;
  const listed = await namesOf(reading.game, text, reading).catch(asRefusal);
  if (!(listed instanceof Refusal)) return linkOfRecord({ ...records[0], moves: listed }, reading);
  if (listed.option) throw listed;
  const recorded = await linkOfRecord(records[0], reading).catch(asRefusal);
  if (recorded instanceof Refusal) throw recorded.option ? recorded : frame;
  return recorded;
}

let listing = new AbortController();

async function listRecords() {
  listing.abort();
  listing = new AbortController();
  which.replaceChildren();
  which.disabled = true;
  complain("");
  forgetChoices();
  if (!pastedText()) return;
  // Whatever went wrong is said when the text is submitted.
  const found = await recordsIn(pastedText(), listing.signal).catch(() => undefined);
  if (!found?.arePlain) return;
  const options = new DocumentFragment();
  for (const [index, { tags, moves }] of found.records.entries()) {
    const players = (tags.X || tags.O) && `${tags.X ?? "?"} v ${tags.O ?? "?"}`;
    const facts = [tags.Game, players, `${moves.length} moves`, tags.Result];
    options.append(new Option(`${index + 1}. ${facts.filter(Boolean).join(", ")}`));
  }
  which.append(options);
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
      location.hash = await linkOf(pastedText(), { ...reading, ...choicesMade() });
      dialog.close();
      form.reset();
    } catch (error) {
      if (work.signal.aborted) return;
      complain(error instanceof Refusal ? offerChoices(error) : /** @type {Error} */ (error).message);
    }
  };
  const options = Object.values(GAMES).map(({ name, title }) => new Option(title, name));
  games.replaceChildren(games.options[0], ...options);
  listRecords();
  dialog.showModal();
}

watchText(listRecords, complain);
for (let board = 0; board < 9; board++) boards.add(new Option(`${board + 1}`, `${board}`));
