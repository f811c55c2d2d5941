// `make js` writes built.js.

/** By the name of a binary file, the import of the module that holds it. */
export const MODULES: Record<string, () => Promise<{ default: string }>>;
/** worker.js and all that it imports, as one script. */
export const WORKER_SOURCE: string;
/** The words of solver/_games.py. */
export const GAMES: import("./types.js").Game[];
export const FLAT_WORDS: Record<string, Record<string, string>>;
