// Squares, pieces and short texts, between JavaScript's strings and WebAssembly's numbers.

import type { PieceLetter, Square } from "./bitply.js";

export const KINDS = [..."pnbrqk"] as PieceLetter[];
/** From a1 to h8. */
export const SQUARES = [..."12345678"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => (file + rank) as Square),
);

/** From 0 for a1, or -1 for what is no square. */
export function indexOf(square: unknown): number {
  if (typeof square !== "string" || square.length !== 2) return -1;
  const column = square.charCodeAt(0) - 97;
  const row = square.charCodeAt(1) - 49;
  return (column | row) >>> 3 ? -1 : 8 * row + column;
}

/** Four characters of a text from `start` on, as a word. It is -1 if one is NUL or not ASCII. */
export function wordOf(text: string, start: number): number {
  let word = 0;
  for (let index = Math.min(text.length, start + 4) - 1; index >= start; index--) {
    const code = text.charCodeAt(index);
    if ((code - 1) >>> 0 > 126) return -1;
    word = (word << 8) | code;
  }
  return word;
}

/** The same few thousand moves come up again and again, so their strings are kept. */
const PLACE_BITS = 13;
const keptWords = new Int32Array(2 << PLACE_BITS);
const keptTexts = new Array<string>(1 << PLACE_BITS).fill("");

/** The text of two such words. */
export function textOf(low: number, high: number): string {
  const place = Math.imul(low ^ Math.imul(high, 0x2545f491), 0x61c88647) >>> (32 - PLACE_BITS);
  const isKept = keptWords[2 * place] === low && keptWords[2 * place + 1] === high;
  return isKept ? (keptTexts[place] as string) : keep(place, low, high);
}

function keep(place: number, low: number, high: number): string {
  let text = "";
  for (let word = low; word; word >>>= 8) text += String.fromCharCode(word & 255);
  for (let word = high; word; word >>>= 8) text += String.fromCharCode(word & 255);
  keptWords[2 * place] = low;
  keptWords[2 * place + 1] = high;
  return (keptTexts[place] = text);
}
