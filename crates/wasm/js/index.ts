export { Book, Game, Position, Setup, perft } from "./classes.js";
export type {
  BitplyError,
  BoardPiece,
  BookMove,
  Color,
  DrawClaim,
  Evaluation,
  Fault,
  GameOptions,
  ListedMove,
  Move,
  MoveInput,
  MovesOptions,
  PieceKind,
  PieceLetter,
  Pocket,
  PositionOptions,
  Side,
  Square,
  State,
  Status,
  Variant,
} from "./bitply.js";
export { readPgn } from "./reader.js";
export type { PgnOptions } from "./reader.js";
export { GameRecord } from "./record.js";
export type { GameNode } from "./record.js";
