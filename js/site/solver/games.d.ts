/** `make site` puts the npm package here. */
export * from "../../src/games.js";
