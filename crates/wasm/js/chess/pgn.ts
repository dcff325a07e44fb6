// Between a `Chess`'s data and `src/chess/pgn.rs`.

import { type Listed, bound, guarded, refusal } from "../rules.js";
import { DEFAULT_POSITION } from "./constants.js";
import { type Course, append, begin } from "./course.js";
import { type Headers, describeStart, newHeaders, setTags } from "./headers.js";

/** By the FEN of the position that each is about. */
export type Comments = Record<string, string>;

interface Found {
  tags: string[];
  start: string;
  moves: Listed[];
  result: string | undefined;
  comments: (string | undefined)[];
}

const pgn = bound as unknown as {
  __readGame(text: string): Found | undefined;
  __writeGame(
    tags: string[],
    moves: string,
    comments: (string | undefined)[],
    ply: number,
    newline: string,
    width: number,
  ): string;
};

/** The FEN of each position of a course. */
export const fensOf = ({ moves, fen }: Course): string[] => [
  ...moves.map((move) => move.before),
  fen,
];

export function readGame(text: string, strict: boolean): [Course, Headers, Comments] {
  const isSetUp = strict && /\[\s*SetUp\s*"1"/.test(text);
  if (isSetUp && !/\[\s*FEN\s*"/.test(text))
    throw refusal("bad_tag", "Invalid PGN: FEN tag must be supplied with SetUp tag");
  const found = guarded(() => pgn.__readGame(text));
  const course = begin(found?.start ?? DEFAULT_POSITION, false);
  const [headers, comments] = [newHeaders(), {} as Comments];
  if (!found) return [course, headers, comments];
  const { tags, moves, result } = found;
  let fen = DEFAULT_POSITION;
  for (let index = 0; index < tags.length; index += 2) {
    const [name, value] = tags.slice(index, index + 2) as [string, string];
    headers[name] = value;
    if (name.toLowerCase() === "fen" && value) fen = value;
  }
  if (strict && !isSetUp && found.start !== DEFAULT_POSITION)
    throw refusal("bad_tag", 'Invalid PGN: a FEN tag needs the tag [SetUp "1"]');
  if (strict) refuseLoose(text, moves);
  describeStart(headers, fen);
  if (result) headers.Result = result;
  for (const move of moves) append(course, move, false);
  const lineComments = new Set(text.match(/;[^\r\n]*/g));
  fensOf(course).forEach((position, index) => {
    const comment = found.comments[index];
    if (comment === undefined) return;
    // chess.js trims a comment only if it followed a semicolon.
    const isTrimmed = lineComments.has(`;${comment}`);
    comments[position] = isTrimmed ? comment.trim() : comment.replace(/\n+/g, " ");
  });
  return [course, headers, comments];
}

/** Each move must stand in the text as its own SAN, apart from its marks. */
function refuseLoose(text: string, moves: Listed[]): void {
  const wordsOf = (part: string): string[] => part.replace(/=/g, "").match(/[a-z-][\w-]+/gi) ?? [];
  const words = wordsOf(text);
  let next = 0;
  for (const { san } of moves) {
    next = words.indexOf(wordsOf(san)[0] ?? san, next) + 1;
    if (next === 0) throw refusal("bad_notation", `Invalid move in PGN: write it as ${san}`);
  }
}

export function writeGame(
  course: Course,
  headers: Headers,
  comments: Comments,
  newline: string,
  width: number,
): string {
  const fens = fensOf(course);
  const [, turn, , , , number] = (fens[0] as string).split(" ");
  return guarded(() =>
    pgn.__writeGame(
      setTags(headers).flatMap(([name, value]) => (value ? [name, String(value)] : [])),
      course.moves.map((move) => move.san).join(" "),
      fens.map((fen) => comments[fen]),
      2 * (Number(number) - 1) + Number(turn === "b"),
      String(newline),
      Math.min(width, 1 << 30),
    ),
  );
}
