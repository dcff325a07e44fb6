// All that needs the main WebAssembly module. It is built into one file, which the entries share.

export { Book, Game, Position, Setup } from "./classes.js";
export { readPgn } from "./reader.js";
export { GameRecord } from "./record.js";

// For `perft.ts` and `chess/`.
export * as bound from "./bitply.js";
export { compile } from "./compile.js";
export { refusal } from "./errors.js";
export { Listed } from "./listed.js";
export { make } from "./members.js";
export { Slot, guarded } from "./memory.js";
export { KINDS, SQUARES, indexOf } from "./names.js";
export { PIECES, answers, boardOf, movesOf, pieceOf, turnOf } from "./queries.js";
