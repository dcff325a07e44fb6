import "./start.js";

export { Book, Game, Position, Setup, perft } from "./bitply.js";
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
  PositionOptions,
  Square,
  State,
  Status,
} from "./bitply.js";
export { GameRecord, readPgn } from "./record.js";
export type { GameNode, PgnOptions } from "./record.js";
