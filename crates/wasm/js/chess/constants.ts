import type { Square } from "../bitply.js";
import { SQUARES as FROM_A1 } from "../rules.js";

export const WHITE = "w";
export const BLACK = "b";
export const PAWN = "p";
export const KNIGHT = "n";
export const BISHOP = "b";
export const ROOK = "r";
export const QUEEN = "q";
export const KING = "k";
export const DEFAULT_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export type Color = "w" | "b";
export type PieceSymbol = "p" | "n" | "b" | "r" | "q" | "k";
export type Piece = { color: Color; type: PieceSymbol };

/** From a8 to h1. */
export const SQUARES: Square[] = FROM_A1.map((_, index) => FROM_A1[index ^ 56] as Square);

/** The tags that every game has, with their values for "unknown". */
export const SEVEN_TAG_ROSTER: Record<string, string> = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};

/** Blackman and Vigna's generator xoroshiro128**, which chess.js exports. bitply does not use it. */
export function xoroshiro128(state: bigint): () => bigint {
  const cut = (bits: bigint): bigint => BigInt.asUintN(64, bits);
  const rotate = (bits: bigint, by: bigint): bigint => cut((bits << by) | (bits >> (64n - by)));
  let [low, high] = [cut(state), cut(state >> 64n)];
  return () => {
    const result = cut(rotate(cut(low * 5n), 7n) * 9n);
    const mixed = low ^ high;
    [low, high] = [rotate(low, 24n) ^ mixed ^ cut(mixed << 16n), rotate(mixed, 37n)];
    return result;
  };
}
