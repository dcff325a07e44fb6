export { perft } from "./perft.js";
export { Book, Game, GameRecord, Position, Setup, readPgn } from "./rules.js";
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
export type { PgnOptions } from "./reader.js";
export type { GameNode } from "./record.js";
