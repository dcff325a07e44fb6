export { Game, Position, perft } from "./bitply.js";
export type {
  BitplyError,
  Color,
  DrawClaim,
  GameOptions,
  Move,
  PieceKind,
  PositionOptions,
  State,
  Status,
} from "./bitply.js";
