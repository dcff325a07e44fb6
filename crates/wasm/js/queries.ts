// The queries that `Game` has under chess.js's names and shapes. A page asks them many times for one
// position, so their answers stay in JavaScript until the game changes.

import type { BoardPiece, ListedMove, MovesOptions, PieceLetter, Square } from "./bitply.js";
import type { Handle, Slot } from "./memory.js";
import { stateOf } from "./ownership.js";

/** See `src/queries.rs`. */
interface GameHandle extends Handle {
  __fen(): string;
  __isWhitesTurn(): boolean;
  __row(row: number): number;
  __ending(): number;
  __moves(from: number | undefined, kind: number | undefined, verbose: boolean): string;
}

const KINDS = "pnbrqk";
const DRAWN = 2;
const SQUARES = [..."12345678"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => (file + rank) as Square),
);
/** By the codes of `__row`. They are frozen, so that `get` can return them with no copy. */
const PIECES = [
  undefined,
  ...(["w", "b"] as const).flatMap((color) =>
    [...KINDS].map((type) => Object.freeze({ type: type as PieceLetter, color })),
  ),
];

/** What is known of the position on the board. */
class Answers {
  fen: string | undefined = undefined;
  turn: "w" | "b" | undefined = undefined;
  ending: number | undefined = undefined;
  rows: (number | undefined)[] = [];
}

type GameSlot = Slot<GameHandle>;

const answers = (slot: GameSlot): Answers => (slot.answers ??= new Answers()) as Answers;

const fenOf = (slot: GameSlot): string => (answers(slot).fen ??= slot.use((game) => game.__fen()));
const turnOf = (slot: GameSlot): "w" | "b" =>
  (answers(slot).turn ??= slot.use((game) => game.__isWhitesTurn()) ? "w" : "b");
const endingOf = (slot: GameSlot): number =>
  (answers(slot).ending ??= slot.use((game) => game.__ending()));
const loadRow = (slot: GameSlot, row: number): number => slot.use((game) => game.__row(row)) | 0;
const rowOf = (slot: GameSlot, row: number): number =>
  (answers(slot).rows[row] ??= loadRow(slot, row));

/** From 0 for a1, or -1. As in chess.js, what is no square has no piece and no moves. */
function indexOf(square: unknown): number {
  if (typeof square !== "string" || square.length !== 2) return -1;
  const column = square.charCodeAt(0) - 97;
  const row = square.charCodeAt(1) - 49;
  return (column | row) >>> 3 ? -1 : 8 * row + column;
}

class Listed implements ListedMove {
  declare color: "w" | "b";
  declare from: Square;
  declare to: Square;
  declare piece: PieceLetter;
  declare captured?: PieceLetter;
  declare promotion?: PieceLetter;
  declare flags: string;
  declare san: string;
  declare lan: string;
  declare before: string;
  declare after: string;

  constructor(line: string, color: "w" | "b", before: string) {
    const [san, lan, from, to, piece, captured, promotion, flags, after] = line.split(",");
    Object.assign(this, { color, from, to, piece, flags, san, lan, before, after });
    if (captured) this.captured = captured as PieceLetter;
    if (promotion) this.promotion = promotion as PieceLetter;
  }

  isCapture(): boolean {
    return this.flags.includes("c");
  }
  isPromotion(): boolean {
    return this.flags.includes("p");
  }
  isEnPassant(): boolean {
    return this.flags.includes("e");
  }
  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }
  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}

/** Its methods become those of `Game`. `src/types.d.ts` describes them. */
export class Queries {
  fen(): string {
    return fenOf(stateOf(this));
  }

  turn(): "w" | "b" {
    return turnOf(stateOf(this));
  }

  get(square: string): Omit<BoardPiece, "square"> | undefined {
    const index = indexOf(square);
    if (index < 0) return undefined;
    return PIECES[(rowOf(stateOf(this), index >> 3) >>> (4 * (index & 7))) & 15];
  }

  board(): (BoardPiece | null)[][] {
    const slot = stateOf<GameSlot>(this);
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

  isGameOver(): boolean {
    return endingOf(stateOf(this)) !== 0;
  }

  isDraw(): boolean {
    return endingOf(stateOf(this)) === DRAWN;
  }

  moves(options?: MovesOptions): string[] | ListedMove[] {
    const { square, piece, verbose } = options ?? {};
    const slot = stateOf<GameSlot>(this);
    const from = square ? indexOf(String(square).toLowerCase()) : undefined;
    const kind = piece ? [...KINDS].indexOf(String(piece).toLowerCase()) : undefined;
    if (from === -1 || kind === -1) return [];
    const lines = slot.use((game) => game.__moves(from, kind, Boolean(verbose))).split("\n");
    lines.pop();
    return verbose ? lines.map((line) => new Listed(line, turnOf(slot), fenOf(slot))) : lines;
  }
}
