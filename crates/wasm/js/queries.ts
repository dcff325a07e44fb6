// The queries that have chess.js's names and shapes, for `Game`, `Position` and `Chess`. A page asks
// them many times for one position, so their answers stay in JavaScript until the object changes.

import type { BoardPiece, MovesOptions, PieceLetter, Square } from "./bitply.js";
import type { Listed } from "./listed.js";
import type { Handle, Slot } from "./memory.js";
import { KINDS, SQUARES, indexOf } from "./names.js";

/** See `src/queries.rs`. */
export interface BoardHandle extends Handle {
  __fen(): string;
  __isWhitesTurn(): boolean;
  __row(row: number): number;
  __uci(from: number): string[];
  __moves(from: number, kind: number, verbose: boolean): string[] | Listed[];
}

type BoardSlot = Slot<BoardHandle>;
type Piece = Readonly<Omit<BoardPiece, "square">>;

/** In place of a square or a kind. */
export const ANY = -1;
/** By the codes of `__row`. They are frozen, so that `get` can return them with no copy. */
export const PIECES: readonly (Piece | undefined)[] = [
  undefined,
  ...(["w", "b"] as const).flatMap((color) => KINDS.map((type) => Object.freeze({ type, color }))),
];

/** What is known of the position on the board. */
class Answers {
  fen: string | undefined = undefined;
  turn: "w" | "b" | undefined = undefined;
  /** How the game stands, in the class's own terms. */
  ending: number | undefined = undefined;
  rows: (number | undefined)[] = [];
}

export const answers = (slot: Slot<Handle>): Answers => (slot.answers ??= new Answers()) as Answers;

export const fenOf = (slot: BoardSlot): string =>
  (answers(slot).fen ??= slot.use((board) => board.__fen()));
export const turnOf = (slot: BoardSlot): "w" | "b" =>
  (answers(slot).turn ??= slot.use((board) => board.__isWhitesTurn()) ? "w" : "b");
const loadRow = (slot: BoardSlot, row: number): number => slot.use((board) => board.__row(row)) | 0;
const rowOf = (slot: BoardSlot, row: number): number =>
  (answers(slot).rows[row] ??= loadRow(slot, row));

/** As in chess.js, what is no square has no piece. */
export function pieceOf(slot: BoardSlot, square: string): Piece | undefined {
  const index = indexOf(square);
  if (index < 0) return undefined;
  return PIECES[(rowOf(slot, index >> 3) >>> (4 * (index & 7))) & 15];
}

export function boardOf(slot: BoardSlot): (BoardPiece | null)[][] {
  const board = new Array<(BoardPiece | null)[]>(8);
  for (let row = 0; row < 8; row++) {
    const rank: (BoardPiece | null)[] = [null, null, null, null, null, null, null, null];
    for (let codes = rowOf(slot, row), column = 0; codes; codes >>>= 4, column++) {
      const piece = PIECES[codes & 15];
      if (piece)
        rank[column] = {
          square: SQUARES[8 * row + column] as Square,
          type: piece.type,
          color: piece.color,
        };
    }
    board[7 - row] = rank;
  }
  return board;
}

export function movesOf(slot: BoardSlot, options?: MovesOptions): string[] | Listed[] {
  const { square, piece, verbose } = options ?? {};
  const from = square ? indexOf(String(square).toLowerCase()) : ANY;
  const kind = piece ? KINDS.indexOf(String(piece).toLowerCase() as PieceLetter) : ANY;
  if ((square && from < 0) || (piece && kind < 0)) return [];
  const moves = slot.use((board) => board.__moves(from, kind, Boolean(verbose)));
  if (verbose) for (const move of moves as Listed[]) move.before = fenOf(slot);
  return moves;
}

/** A drop has no origin, so it is left out. */
export function destsOf(slot: BoardSlot): Map<Square, Square[]> {
  const pairs = slot
    .use((board) => board.__uci(ANY))
    .map((uci) => 64 * indexOf(uci.slice(0, 2)) + indexOf(uci.slice(2, 4)));
  const dests = new Map<Square, Square[]>();
  let previous = -1;
  for (const pair of Int16Array.from(pairs).sort()) {
    if (pair <= previous) continue;
    const [from, to] = [SQUARES[pair >> 6] as Square, SQUARES[pair & 63] as Square];
    if (pair >> 6 === previous >> 6) dests.get(from)?.push(to);
    else dests.set(from, [to]);
    previous = pair;
  }
  return dests;
}
