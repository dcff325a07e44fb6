// The members of `Game` and `Position` that are written here, since programs call them in loops.
// `src/types.d.ts` describes them.

import type { BoardPiece, Color, ListedMove, MovesOptions, Square } from "./bitply.js";
import { refusal } from "./errors.js";
import type { Slot } from "./memory.js";
import { SQUARES, indexOf, wordOf } from "./names.js";
import { stateOf } from "./ownership.js";
import { ANY, answers, boardOf, destsOf, fenOf, movesOf, pieceOf, turnOf } from "./queries.js";
import type { BoardHandle } from "./queries.js";

interface GameHandle extends BoardHandle {
  __ending(): number;
}

export interface PositionHandle extends BoardHandle {
  __make(text: unknown): void;
  __makeShort(low: number, high: number): boolean;
  __unmake(): boolean;
  __write(text: unknown, asSan: boolean): string;
  __writeShort(low: number, high: number, asSan: boolean): string | undefined;
}

const DRAWN = 2;
const endingOf = (slot: Slot<GameHandle>): number =>
  (answers(slot).ending ??= slot.use((game) => game.__ending()));

export class BoardMembers {
  fen(): string {
    return fenOf(stateOf(this));
  }

  board(): (BoardPiece | null)[][] {
    return boardOf(stateOf(this));
  }

  dests(): Map<Square, Square[]> {
    return destsOf(stateOf(this));
  }
}

export class GameMembers {
  turn(): "w" | "b" {
    return turnOf(stateOf(this));
  }

  get(square: string): Omit<BoardPiece, "square"> | undefined {
    return pieceOf(stateOf(this), square);
  }

  isGameOver(): boolean {
    return endingOf(stateOf(this)) !== 0;
  }

  isDraw(): boolean {
    return endingOf(stateOf(this)) === DRAWN;
  }

  moves(options?: MovesOptions): string[] | ListedMove[] {
    return movesOf(stateOf(this), options);
  }
}

const listAll = (position: PositionHandle): string[] => position.__uci(ANY);
const unmake = (position: PositionHandle): boolean => position.__unmake();

// A word is -1 if the text is too long for two, or is no text.
const lowWord = (text: unknown): number =>
  typeof text === "string" && text.length <= 8 ? wordOf(text, 0) : -1;
const highWord = (text: unknown): number => (typeof text === "string" ? wordOf(text, 4) : -1);

export function make(position: PositionHandle, text: unknown): void {
  const low = lowWord(text);
  const high = highWord(text);
  if ((low | high) < 0 || !position.__makeShort(low, high)) position.__make(text);
}

function write(position: PositionHandle, text: unknown, asSan: boolean): string {
  const low = lowWord(text);
  const high = highWord(text);
  const short = (low | high) < 0 ? undefined : position.__writeShort(low, high, asSan);
  return short ?? position.__write(text, asSan);
}

function checkedIndexOf(square: unknown): number {
  const index = indexOf(typeof square === "string" && square.toLowerCase());
  if (index < 0) throw refusal("bad_argument", "a square must be a name such as e4");
  return index;
}

export class PositionMembers {
  get turn(): Color {
    return turnOf(stateOf(this)) === "w" ? "white" : "black";
  }

  pieceAt(square: string): string | undefined {
    const piece = pieceOf(stateOf(this), SQUARES[checkedIndexOf(square)] as Square);
    return piece?.color === "w" ? piece.type.toUpperCase() : piece?.type;
  }

  uci(text: string): string {
    return stateOf<Slot<PositionHandle>>(this).use((position) => write(position, text, false));
  }

  san(text: string): string {
    return stateOf<Slot<PositionHandle>>(this).use((position) => write(position, text, true));
  }

  legalMoves(): string[] {
    return stateOf<Slot<PositionHandle>>(this).use(listAll);
  }

  legalMovesFrom(square: string): string[] {
    const from = checkedIndexOf(square);
    return stateOf<Slot<PositionHandle>>(this).use((position) => position.__uci(from));
  }

  make(text: string): void {
    stateOf<Slot<PositionHandle>>(this).change(make, text);
  }

  unmake(): void {
    if (!stateOf<Slot<PositionHandle>>(this).change(unmake))
      throw refusal("nothing_to_undo", "there is nothing to undo");
  }
}
