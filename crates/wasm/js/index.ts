export { Book, Game, Position, Setup, perft } from "./classes.js";
export type {
  BitplyError,
  BookMove,
  Color,
  DrawClaim,
  Evaluation,
  Fault,
  GameOptions,
  Move,
  MoveInput,
  PieceKind,
  Pocket,
  PositionOptions,
  Square,
  State,
  Status,
  Variant,
} from "./bitply.js";
export { readPgn } from "./reader.js";
export type { PgnOptions } from "./reader.js";
export { GameRecord } from "./record.js";
export type { GameNode } from "./record.js";
