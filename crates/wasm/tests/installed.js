// The package's exports, from the project in which it is installed.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { project, write } from "./project.js";

write("index.js", 'export * from "bitply";');
export const { Book, Game, GameRecord, Position, Setup, perft, readPgn } = await import(
  pathToFileURL(join(project, "index.js"))
);

write("chess.js", 'export * from "bitply/chess";');
export const dropIn = await import(pathToFileURL(join(project, "chess.js")));

/** Uses so many other objects that all earlier ones are packed, and all earlier readers closed. */
export function crowdOut() {
  for (let count = 0; count < 80; count++) readPgn("");
  const book = new Uint8Array(1 << 20);
  for (let count = 0; count < 40; count++) new Book(book);
}
