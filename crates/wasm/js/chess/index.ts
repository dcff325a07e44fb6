// `bitply/chess`: the public API of chess.js 1.4. The README lists what differs.

import type { BitplyError, Square } from "../bitply.js";
import { KINDS, Listed, PIECES, indexOf, refusal } from "../rules.js";
import { Board } from "./board.js";
import { type Color, DEFAULT_POSITION, type Piece, type PieceSymbol } from "./constants.js";
import { type ChessHandle, append, begin, edit, slotOf, takeBack } from "./course.js";
import { type Headers, describeStart, newHeaders, setTags, unset } from "./headers.js";
import { type Comments, fensOf, readGame, writeGame } from "./pgn.js";

export * from "./constants.js";
export { Listed as Move, type Square };

type MoveInput = string | { from: string; to: string; promotion?: string } | null;
type Comment = { fen: string; comment: string };

const EMPTY_BOARD = "8/8/8/8/8/8/8/8 w - - 0 1";

/** Whether chess.js would load a FEN with all six fields, and if not, why. */
export function validateFen(fen: string): { ok: boolean; error?: string } {
  try {
    begin(fen, true);
    return { ok: true };
  } catch (error) {
    if ((error as BitplyError).code !== "bad_fen") throw error;
    return { ok: false, error: (error as BitplyError).message };
  }
}

/** Adds the fields that a FEN lacks after the side to move. */
function completed(fen: string): string {
  const fields = fen.split(/\s+/);
  if (fields.length < 2 || fields.length > 5) return fen;
  return [...fields, ...["-", "-", "0", "1"].slice(fields.length - 2)].join(" ");
}

function play(position: ChessHandle, move: MoveInput, strict: boolean): [Listed] {
  if (typeof move === "string" || move === null) return position.__playText(move ?? "--", strict);
  const [from, to] = [indexOf(move?.from), indexOf(move?.to)];
  if (from < 0 || to < 0) throw refusal("bad_argument", "from and to must be squares such as e4");
  return position.__playSquares(from, to, KINDS.indexOf(move.promotion as PieceSymbol));
}

export class Chess extends Board {
  /** @internal It is made when it is first needed. */
  declare private _headers: Headers | undefined;
  /** @internal */
  declare private _comments: Comments;

  constructor(fen: string = DEFAULT_POSITION, options?: { skipValidation?: boolean }) {
    super();
    this.load(fen, options);
  }

  load(fen: string, options?: { skipValidation?: boolean; preserveHeaders?: boolean }): void {
    const headers = options?.preserveHeaders ? this.header() : undefined;
    this._course = begin(completed(fen), !options?.skipValidation);
    this._headers = headers;
    this._comments = {};
    if (headers) describeStart(headers, this._course.given);
  }

  reset(): void {
    this.load(DEFAULT_POSITION);
  }

  clear(options?: { preserveHeaders?: boolean }): void {
    this.load(EMPTY_BOARD, { ...options, skipValidation: true });
    describeStart(this.header(), DEFAULT_POSITION);
  }

  /** A refusal has chess.js's message. Its `code` and its `cause` say what is wrong. */
  move(move: MoveInput, options?: { strict?: boolean }): Listed {
    let played: Listed;
    try {
      const strict = Boolean(options?.strict);
      [played] = slotOf(this._course).change((position) => play(position, move, strict));
    } catch (cause) {
      const text = typeof move === "string" ? move : JSON.stringify(move);
      const isPass = move === null || move === "--";
      const message = isPass ? "Null move not allowed when in check" : `Invalid move: ${text}`;
      throw Object.assign(refusal((cause as BitplyError).code, message), { cause });
    }
    append(this._course, played, true);
    return new Listed(played);
  }

  undo(): Listed | null {
    return takeBack(this._course);
  }

  /** Passes the turn with a null move, unless it is that side's already. */
  setTurn(color: Color): boolean {
    return color !== this.turn() && Boolean(this.move(null));
  }

  /** It is false for what is no piece or no square, and for a side's second king. */
  put({ type, color }: Piece, square: Square): boolean {
    const code = PIECES.findIndex((piece) => piece?.type === type && piece?.color === color);
    const kings = type === "k" ? this.findPiece({ type, color }) : [];
    if (code < 1 || indexOf(square) < 0 || kings.some((king) => king !== square)) return false;
    this._place(square, code);
    return true;
  }

  remove(square: Square): Piece | undefined {
    const piece = this.get(square);
    if (indexOf(square) >= 0) this._place(square, 0);
    return piece;
  }

  /** @internal */
  private _place(square: Square, code: number): void {
    edit(this._course, (position) => position.__fenWithPiece(indexOf(square), code));
    if (this._course.moves.length === 0) describeStart(this.header(), this.fen());
  }

  /** It is false if a right cannot be given, because the king or the rook is not at home. */
  setCastlingRights(color: Color, rights: Partial<Record<"k" | "q", boolean>>): boolean {
    const wings = (["k", "q"] as const).filter((wing) => rights[wing] !== undefined);
    for (const wing of wings) {
      const right = 2 * Number(color === "b") + Number(wing === "q");
      edit(this._course, (position) => position.__fenWithRight(right, Boolean(rights[wing])));
    }
    return wings.every((wing) => this.getCastlingRights(color)[wing] === rights[wing]);
  }

  /** A refusal changes nothing. `newlineChar` is a regular expression for the text's line ends. */
  loadPgn(pgn: string, options?: { strict?: boolean; newlineChar?: string }): void {
    const ends = options?.newlineChar;
    const text = pgn.replace(new RegExp(ends ?? "\r?\n", "g"), "\n");
    [this._course, this._headers, this._comments] = readGame(text, Boolean(options?.strict));
  }

  pgn({ newline = "\n", maxWidth = 0 }: { newline?: string; maxWidth?: number } = {}): string {
    return writeGame(this._course, this.header(), this._comments, newline, maxWidth);
  }

  /** @deprecated As in chess.js, use `setHeader` and `getHeaders`. */
  header(...args: string[]): Record<string, string | null> {
    if (!this._headers) describeStart((this._headers = newHeaders()), this._course.given);
    for (let index = 1; index < args.length; index += 2) {
      const [name, value] = [args[index - 1], args[index]];
      if (typeof name === "string" && typeof value === "string") this._headers[name] = value;
    }
    return this._headers;
  }

  getHeaders(): Record<string, string> {
    return Object.fromEntries(setTags(this.header()));
  }

  setHeader(key: string, value: string): Record<string, string> {
    this.header()[key] = value ?? unset(key);
    return this.getHeaders();
  }

  removeHeader(key: string): boolean {
    const isKnown = Object.keys(this.header()).includes(key);
    if (isKnown) this.header()[key] = unset(key);
    return isKnown;
  }

  /** As in chess.js, this is `undefined` if there is none, although the type does not say so. */
  getComment(): string {
    return this._comments[this.fen()] as string;
  }

  /** Braces become square brackets, since PGN cannot hold them. */
  setComment(comment: string): void {
    this._comments[this.fen()] = comment.replace(/{/g, "[").replace(/}/g, "]");
  }

  removeComment(): string {
    const comment = this.getComment();
    Reflect.deleteProperty(this._comments, this.fen());
    return comment;
  }

  /** It also drops the comments on positions that are no longer in the game. */
  getComments(): Comment[] {
    const all = fensOf(this._course).map((fen) => ({ fen, comment: this._comments[fen] }));
    const kept = all.filter((entry): entry is Comment => entry.comment !== undefined);
    this._comments = Object.fromEntries(kept.map(({ fen, comment }) => [fen, comment]));
    return kept;
  }

  removeComments(): Comment[] {
    const comments = this.getComments();
    this._comments = {};
    return comments;
  }

  /** @deprecated As in chess.js, use `removeComment`. */
  deleteComment(): string {
    return this.removeComment();
  }

  /** @deprecated As in chess.js, use `removeComments`. */
  deleteComments(): Comment[] {
    return this.removeComments();
  }
}
