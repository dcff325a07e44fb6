// A game's course as plain data, and the position in WebAssembly that follows it. So a `Chess` can be
// copied by lodash, and watched by Vue, as chess.js's own can.

import type { MoveData } from "../listed.js";
import type { PositionHandle } from "../members.js";
import { Listed, Slot, answers, bound, guarded, make, refusal } from "../rules.js";

/** See `src/chess/mod.rs`. */
export interface ChessHandle extends PositionHandle {
  __fenWithPiece(square: number, code: number): string;
  __fenWithRight(right: number, isGiven: boolean): string;
  __fenWithSkipped(): string;
  __playText(text: string, strict: boolean): [Listed];
  __playSquares(from: number, to: number, promotion: number): [Listed];
  __standing(): number;
  __attackers(square: number, byBlack: boolean): string[];
  __key(): bigint;
  __perft(depth: number): number;
}

const Handles = bound.Position as unknown as {
  __open(fen: string, validates: boolean): ChessHandle;
  unpack(packed: never): ChessHandle;
};

export interface Course {
  /** The FEN that it began with, as it was given, and as it is written. */
  readonly given: string;
  readonly start: string;
  /** It differs from the FEN after the last move if the board has been edited since. */
  fen: string;
  readonly moves: MoveData[];
  /** Counts the changes. */
  version: number;
}

interface Follower {
  slot: Slot<ChessHandle>;
  version: number;
}

/** A copy of a course, or a proxy for one, gets a follower of its own. */
const followers = new WeakMap<Course, Follower>();

const open = (fen: string, validates: boolean): Slot<ChessHandle> =>
  guarded(() => new Slot(Handles.__open(fen, validates), Handles.unpack));

/** Six fields, and no two digits side by side on the board. */
const FEN_FIELDS = /^(?!\S*\d\d)\S*[^\s/]\s+[wb]\s+[KQkq-]+\s+(-|[a-h][36])\s+\d+\s+0*[1-9]\d*$/;

/** A course with no moves. With `validates`, it refuses the FENs that chess.js refuses. */
export function begin(given: string, validates: boolean): Course {
  const slot = open(given, validates);
  if (validates && !FEN_FIELDS.test(given)) {
    const shape = 'six fields, such as "8/8/8/8/8/8/8/K6k w - - 0 1"';
    throw refusal("bad_fen", `Invalid FEN: it must have ${shape}`);
  }
  const start = slot.use((position) => position.__fen());
  const course = { given, start, fen: start, moves: [], version: 0 };
  followers.set(course, { slot, version: 0 });
  return course;
}

/** The position after the course. It has the moves since the last edit, so it sees repetitions. */
export function slotOf(course: Course): Slot<ChessHandle> {
  const follower = followers.get(course);
  return follower?.version === course.version ? follower.slot : replay(course);
}

function replay(course: Course): Slot<ChessHandle> {
  const { moves, version } = course;
  let [first, fen] = [moves.length, course.fen];
  while (moves[first - 1]?.after === fen) fen = (moves[--first] as MoveData).before;
  const slot = open(first === 0 && fen === course.start ? course.given : fen, false);
  slot.change((position) => moves.slice(first).forEach((move) => make(position, move.san)));
  followers.get(course)?.slot.free();
  followers.set(course, { slot, version });
  return slot;
}

/** Notes a change. If the follower has made it too, it stays in use. */
function changeTo(course: Course, fen: string, isFollowed: boolean): void {
  course.fen = fen;
  course.version++;
  const follower = followers.get(course);
  if (!follower || !isFollowed) return;
  follower.version = course.version;
  answers(follower.slot).fen = fen;
}

/** Adds a move that the follower has just made, or with `isFollowed` false, one that it has not. */
export function append(course: Course, move: MoveData, isFollowed: boolean): void {
  move.before = course.fen;
  // chess.js puts a null move on a8.
  if (move.san === "--") Object.assign(move, { from: "a8", to: "a8", lan: "a8a8" });
  course.moves.push(move);
  changeTo(course, move.after, isFollowed);
}

const unmake = (position: ChessHandle): boolean => position.__unmake();

/** Takes back the last move, and any edit since. */
export function takeBack(course: Course): Listed | null {
  const slot = slotOf(course);
  const move = course.moves.pop();
  if (!move) return null;
  changeTo(course, move.before, slot.change(unmake));
  return new Listed(move);
}

export function edit(course: Course, edited: (position: ChessHandle) => string): void {
  const fen = slotOf(course).use(edited);
  if (fen !== course.fen) changeTo(course, fen, false);
}
