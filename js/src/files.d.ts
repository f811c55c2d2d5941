/** `make js` writes files.js, with the package's binary files by name. */
export const FILES: Record<string, { url: URL; integrity: string }>;
