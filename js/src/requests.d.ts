/** The part of JSON Schema that solver/web/schemas.py uses. */
export interface Schema {
  anyOf?: Schema[];
  type?: string;
  enum?: unknown[];
  items?: Schema;
  minimum?: number;
  maximum?: number;
  default?: unknown;
  /** The words for a refusal. */
  "x-must-be"?: string;
}

/** `make js` writes requests.js from the server's models: by route, the schema of each field. */
export const REQUESTS: Record<string, Record<string, Schema>>;
export const DEFAULT_SECONDS: number;
