// The queries of chess.js's class, which change nothing.

import type { BoardPiece, MovesOptions, Square } from "../bitply.js";
import { Listed, answers, boardOf, indexOf, movesOf, pieceOf, refusal, turnOf } from "../rules.js";
import { type Color, type Piece, type PieceSymbol, SQUARES } from "./constants.js";
import { type Course, slotOf } from "./course.js";

// The bits of `__standing`.
const CHECK = 1;
const NO_MOVE = 2;
const INSUFFICIENT_MATERIAL = 4;
const THREEFOLD = 8;
const FIFTY_MOVES = 16;
const MOST_DEPTH = 64;

function standingOf(course: Course): number {
  const slot = slotOf(course);
  return (answers(slot).ending ??= slot.use((position) => position.__standing()));
}

type Filter = { square?: Square; piece?: PieceSymbol };

export class Board {
  /** @internal */
  declare protected _course: Course;

  fen(options?: { forceEnpassantSquare?: boolean }): string {
    if (!options?.forceEnpassantSquare) return this._course.fen;
    return slotOf(this._course).use((position) => position.__fenWithSkipped());
  }

  turn(): Color {
    return turnOf(slotOf(this._course));
  }

  moveNumber(): number {
    const { fen } = this._course;
    return Number(fen.slice(fen.lastIndexOf(" ")));
  }

  getCastlingRights(color: Color): { k: boolean; q: boolean } {
    const rights = this._course.fen.split(" ")[2] as string;
    const [king, queen] = color === "w" ? ["K", "Q"] : ["k", "q"];
    return { k: rights.includes(king), q: rights.includes(queen) };
  }

  /** The Polyglot key in hexadecimal, except that en passant counts only where it is legal. */
  hash(): string {
    return slotOf(this._course).use((position) => position.__key().toString(16));
  }

  get(square: Square): Piece | undefined {
    return pieceOf(slotOf(this._course), square);
  }

  board(): (BoardPiece | null)[][] {
    return boardOf(slotOf(this._course));
  }

  findPiece({ type, color }: Piece): Square[] {
    const slot = slotOf(this._course);
    return SQUARES.filter((square) => {
      const piece = pieceOf(slot, square);
      return piece?.type === type && piece.color === color;
    });
  }

  squareColor(square: Square): "light" | "dark" | null {
    const index = indexOf(square);
    if (index < 0) return null;
    return (index + (index >> 3)) % 2 ? "light" : "dark";
  }

  ascii(): string {
    const letter = (piece: BoardPiece | null): string =>
      piece?.color === "w" ? piece.type.toUpperCase() : (piece?.type ?? ".");
    const edge = `   +${"-".repeat(24)}+`;
    const ranks = this.board().map((rank, row) => ` ${8 - row} | ${rank.map(letter).join("  ")} |`);
    return [edge, ...ranks, edge, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }

  attackers(square: Square, attackedBy?: Color): Square[] {
    const [index, byBlack] = [indexOf(square), (attackedBy || this.turn()) === "b"];
    if (index < 0) return [];
    return slotOf(this._course).use((position) => position.__attackers(index, byBlack)) as Square[];
  }

  isAttacked(square: Square, attackedBy: Color): boolean {
    return this.attackers(square, attackedBy).length > 0;
  }

  moves(options: Filter & { verbose: true }): Listed[];
  moves(options?: Filter & { verbose?: false }): string[];
  moves(options: Filter & { verbose?: boolean }): string[] | Listed[];
  moves(options?: MovesOptions): string[] | Listed[] {
    return movesOf(slotOf(this._course), options);
  }

  history(options: { verbose: true }): Listed[];
  history(options?: { verbose: false }): string[];
  history(options: { verbose: boolean }): string[] | Listed[];
  history(options?: { verbose: boolean }): string[] | Listed[] {
    const { moves } = this._course;
    return options?.verbose ? moves.map((move) => new Listed(move)) : moves.map((move) => move.san);
  }

  perft(depth: number): number {
    if (depth > MOST_DEPTH) throw refusal("too_deep", `the depth is limited to ${MOST_DEPTH}`);
    return slotOf(this._course).use((position) => position.__perft(Math.max(depth, 1)));
  }

  isCheck(): boolean {
    return (standingOf(this._course) & CHECK) !== 0;
  }

  inCheck(): boolean {
    return this.isCheck();
  }

  isCheckmate(): boolean {
    return (standingOf(this._course) & (CHECK | NO_MOVE)) === (CHECK | NO_MOVE);
  }

  isStalemate(): boolean {
    return (standingOf(this._course) & (CHECK | NO_MOVE)) === NO_MOVE;
  }

  isInsufficientMaterial(): boolean {
    return (standingOf(this._course) & INSUFFICIENT_MATERIAL) !== 0;
  }

  isThreefoldRepetition(): boolean {
    return (standingOf(this._course) & THREEFOLD) !== 0;
  }

  isDrawByFiftyMoves(): boolean {
    return (standingOf(this._course) & FIFTY_MOVES) !== 0;
  }

  /** A mate on the hundredth quiet half-move is no draw. */
  isDraw(): boolean {
    return this.isGameOver() && !this.isCheckmate();
  }

  isGameOver(): boolean {
    return (standingOf(this._course) & ~CHECK) !== 0;
  }
}
