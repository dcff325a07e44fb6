export type Color = "white" | "black";
/** A colour as an argument, which may also be spelled as `game.turn()` gives it. */
export type Side = Color | "w" | "b";
export type PieceKind = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";
export type DrawClaim = "threefold_repetition" | "fifty_moves";
export type Status =
  | "ongoing"
  | "check"
  | "checkmate"
  | "stalemate"
  | "insufficient_material"
  | "seventy_five_moves"
  | "fivefold_repetition"
  | "resigned"
  | "draw_agreed"
  | "draw_claimed"
  | "timeout"
  | "variant_end";
export type Variant =
  | "chess"
  | "crazyhouse"
  | "atomic"
  | "antichess"
  | "horde"
  | "3check"
  | "kingofthehill"
  | "racingkings";
/** How many pieces of each kind a side can drop. */
export type Pocket = Record<Exclude<PieceKind, "king">, number>;
export type Square =
  `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;

/** What every refusal throws. */
export interface BitplyError extends Error {
  name: "BitplyError";
  /** A stable name, such as `path_blocked`. */
  code: string;
  /** The square that a refused move starts from, where that is known. */
  origin?: Square;
  /** The square of the piece in the way, or of the attacker. */
  culprit?: Square;
  /** The line of a bad game in its PGN. */
  line?: number;
  /** The place of a bad game among the games of its PGN, from 1. */
  gameNumber?: number;
  /** The tags of a bad game, as far as they were read before the fault. */
  tags?: Partial<Record<string, string>>;
}

export interface PositionOptions {
  /** Read the FEN as Chess960, and write castling as king-takes-rook. */
  chess960?: boolean;
  /** The rules. Lichess's spellings, such as `threeCheck`, are read too. The default is `chess`. */
  variant?: Variant | (string & {});
}

export interface GameOptions extends PositionOptions {
  white?: string;
  black?: string;
  /** With `false`, insufficient material, 75 moves and fivefold repetition do not end the game. */
  automaticDraws?: boolean;
}

/**
 * A move in any notation, or as a board widget gives it. `promotion` is a letter or a name. It is
 * ignored unless a pawn promotes, and is then a queen if it is left out.
 */
export type MoveInput = string | { from: string; to: string; promotion?: string | null };

/** All that a move does, so that a page can animate it knowing no rules. */
export interface Move {
  uci: string;
  san: string;
  from: Square;
  to: Square;
  captured?: PieceKind;
  captured_on?: Square;
  promotion?: PieceKind;
  rook_from?: Square;
  rook_to?: Square;
  /** The piece that comes from the pocket. `from` is then the same as `to`. */
  drop?: PieceKind;
}

export interface BookMove extends Move {
  weight: number;
}

/** An engine's view: `centipawns` or `mate` is set. Positive numbers favour White. */
export interface Evaluation {
  centipawns?: number;
  mate?: number;
  depth?: number;
}

/** One reason why a `Setup` cannot be played. */
export interface Fault {
  code: string;
  message: string;
  square?: Square;
}

/** All that a page needs to draw a game. `bitply serve` sends the same object. */
export interface State {
  fen: string;
  turn: Color;
  status: Status;
  winner: Color | null;
  claimable: DrawClaim[];
  checkers: Square[];
  chess960: boolean;
  variant: Variant;
  /** In Crazyhouse. */
  pockets?: Record<Color, Pocket>;
  /** In Crazyhouse, the squares of the pieces that once were pawns. */
  promoted?: Square[];
  /** In Three-check. */
  checks_left?: Record<Color, number>;
  /** The letter of the piece on each occupied square, in upper case for White. */
  board: Partial<Record<string, string>>;
  white: string;
  black: string;
  can_redo: boolean;
  legal: Move[];
  history: Move[];
}

export type PieceLetter = "p" | "n" | "b" | "r" | "q" | "k";

/** A piece, as chess.js gives it. */
export interface BoardPiece {
  square: Square;
  type: PieceLetter;
  color: "w" | "b";
}

export interface MovesOptions {
  /** Only the moves from this square. */
  square?: string;
  /** Only the moves of this kind of piece. */
  piece?: PieceLetter;
  /** Give objects, and not SAN. */
  verbose?: boolean;
}

/** A legal move, as chess.js's `moves({ verbose: true })` gives it. `game.move` takes it. */
export interface ListedMove {
  color: "w" | "b";
  from: Square;
  /** For castling in Chess960, the rook's square. For a drop, the same as `from`. */
  to: Square;
  piece: PieceLetter;
  captured?: PieceLetter;
  promotion?: PieceLetter;
  flags: string;
  san: string;
  /** The UCI text. */
  lan: string;
  /** The FEN before the move. */
  before: string;
  /** The FEN after the move. */
  after: string;
  /** As in chess.js, this is false for en passant. */
  isCapture(): boolean;
  isPromotion(): boolean;
  isEnPassant(): boolean;
  isKingsideCastle(): boolean;
  isQueensideCastle(): boolean;
  isBigPawn(): boolean;
}

export interface Position {
  /** The side to move. */
  readonly turn: Color;
  /** The letter of the piece on a square, in upper case for White. */
  pieceAt(square: string): string | undefined;
  /** A legal move as UCI text. */
  uci(text: string): string;
  /** A legal move in standard algebraic notation. */
  san(text: string): string;
  /** X-FEN, with an en passant square only where the capture is legal. */
  fen(): string;
  /** The eight ranks from the eighth down, each from file a. */
  board(): (BoardPiece | null)[][];
  /** All legal moves, in no promised order. */
  legalMoves(): string[];
  /** The legal moves of the piece on one square. */
  legalMovesFrom(square: string): string[];
  /** Each square that has a move, with its targets, as chessground takes them. */
  dests(): Map<Square, Square[]>;
  /** Makes a legal move, or passes with `"0000"`. A refusal throws, and changes nothing. */
  make(text: string): void;
  /** Takes back the last move that was made. */
  unmake(): void;
}

/** All but `dests` have chess.js's names and shapes. Unlike `state()`, none gets slower as the game goes on. */
export interface Game {
  /** Each square that has a move, with its targets, as chessground takes them. */
  dests(): Map<Square, Square[]>;
  /** X-FEN, with an en passant square only where the capture is legal. */
  fen(): string;
  /** The side to move. */
  turn(): "w" | "b";
  /** The piece on a square. */
  get(square: string): Readonly<Omit<BoardPiece, "square">> | undefined;
  /** The eight ranks from the eighth down, each from file a. */
  board(): (BoardPiece | null)[][];
  /** Whether the game has ended, or a draw can be claimed. In that case moves are still accepted. */
  isGameOver(): boolean;
  /** Whether the game is drawn, or a draw can be claimed. */
  isDraw(): boolean;
  /** The legal moves, in no promised order. There are none once the game has ended. */
  moves(options: MovesOptions & { verbose: true }): ListedMove[];
  moves(options?: MovesOptions & { verbose?: false }): string[];
  moves(options?: MovesOptions): string[] | ListedMove[];
}
