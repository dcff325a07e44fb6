// Makes JavaScript's values from the words of `src/objects.rs`, which calls these functions.

import type { Move, PieceKind, PieceLetter, Square, State } from "./bitply.js";
import { Listed } from "./listed.js";
import { KINDS, SQUARES, textOf } from "./names.js";

export { textOf };

const MOVE_WORDS = 6;
const NAMES = [undefined, "pawn", "knight", "bishop", "rook", "queen", "king"] as const;
const LETTERS = [undefined, ...KINDS];

// The last word of a move has three kinds, of three bits each, and then these flags.
const FLAG_SHIFT = 9;
const CASTLES = 0b11_0000 << FLAG_SHIFT;
const DROPS = 0b1000_0000 << FLAG_SHIFT;
const IS_BLACKS = DROPS << 1;
const IS_CHESS960 = DROPS << 2;
/** By the first seven flags. chess.js calls a move normal, `n`, if it at most promotes. */
const FLAGS = Array.from({ length: 128 }, (_, bits) => {
  const letters = [..."cbepkq-"].filter((_, bit) => (bits >> bit) & 1).join("");
  return letters === "" || letters === "p" ? `n${letters}` : letters;
});

const textAt = (words: Uint32Array, at: number): string =>
  textOf((words[at] as number) | 0, (words[at + 1] as number) | 0);
/** The origin, the target, the captured piece's square, and the rook's two, by their place from 0. */
const squareIn = (word: number, place: number): Square =>
  SQUARES[(word >> (6 * place)) & 63] as Square;

export function readTexts(words: Uint32Array): string[] {
  const texts = new Array<string>(words.length >> 1);
  for (let index = 0; index < texts.length; index++) texts[index] = textAt(words, 2 * index);
  return texts;
}

export function readMove(words: Uint32Array, at = 0): Move {
  const squares = (words[at + 4] as number) | 0;
  const rest = (words[at + 5] as number) | 0;
  const uci = textAt(words, at + 2);
  const san = textAt(words, at);
  const from = squareIn(squares, 0);
  const to = squareIn(squares, 1);
  const captured = NAMES[(rest >> 3) & 7];
  const move: Move = captured
    ? { uci, san, from, to, captured, captured_on: squareIn(squares, 2) }
    : { uci, san, from, to };
  if ((rest >> 6) & 7) move.promotion = NAMES[(rest >> 6) & 7];
  if (rest & CASTLES) [move.rook_from, move.rook_to] = [squareIn(squares, 3), squareIn(squares, 4)];
  if (rest & DROPS) move.drop = NAMES[rest & 7] as PieceKind;
  return move;
}

export function readMoves(words: Uint32Array): Move[] {
  const moves = new Array<Move>(words.length / MOVE_WORDS);
  for (let index = 0; index < moves.length; index++)
    moves[index] = readMove(words, MOVE_WORDS * index);
  return moves;
}

/** The caller fills in `before`. */
export function readListed(words: Uint32Array, fens: string): Listed[] {
  const moves: Listed[] = [];
  for (let at = 0, start = 0; at < words.length; at += MOVE_WORDS) {
    const squares = (words[at + 4] as number) | 0;
    const rest = (words[at + 5] as number) | 0;
    const end = fens.indexOf("\n", start);
    const data = {
      color: rest & IS_BLACKS ? ("b" as const) : ("w" as const),
      from: squareIn(squares, 0),
      to: squareIn(squares, rest & CASTLES && rest & IS_CHESS960 ? 3 : 1),
      piece: LETTERS[rest & 7] as PieceLetter,
      captured: LETTERS[(rest >> 3) & 7],
      promotion: LETTERS[(rest >> 6) & 7],
      flags: FLAGS[(rest >> FLAG_SHIFT) & 127] as string,
      san: textAt(words, at),
      lan: textAt(words, at + 2),
      before: "",
      after: fens.slice(start, end),
    };
    moves.push(new Listed(data));
    start = end + 1;
  }
  return moves;
}

const BOARD_LETTERS = [..." PNBRQKpnbrqk"];

function readBoard(rows: Uint32Array): State["board"] {
  // With no prototype it is a hash table from the start. Otherwise V8 would make a shape for each board.
  const board = Object.create(null) as State["board"];
  for (let index = 0; index < 64; index++) {
    const code = ((rows[index >> 3] as number) >>> (4 * (index & 7))) & 15;
    if (code) board[SQUARES[index] as Square] = BOARD_LETTERS[code];
  }
  return Object.setPrototypeOf(board, Object.prototype) as State["board"];
}

export function readState(
  text: string,
  rows: Uint32Array,
  legal: Uint32Array,
  history: Uint32Array,
  variantFields: object | undefined,
): State {
  const [fen, turn, status, winner, claims, checkers, chess960, variant, canRedo, length, ...rest] =
    text.split("\n");
  const names = rest.join("\n");
  const state = {
    fen,
    turn,
    status,
    winner: winner || null,
    claimable: claims ? claims.split(" ") : [],
    checkers: checkers ? checkers.split(" ") : [],
    chess960: chess960 !== "",
    variant,
    board: readBoard(rows),
    white: names.slice(0, Number(length)),
    black: names.slice(Number(length)),
    can_redo: canRedo !== "",
    legal: readMoves(legal),
    history: readMoves(history),
  };
  return Object.assign(state, variantFields) as State;
}
