// A game's tags. As in chess.js, one that is not set may be there as null, to hold its place.

import { DEFAULT_POSITION, SEVEN_TAG_ROSTER } from "./constants.js";

export type Headers = Record<string, string | null>;

/** The further tags of the PGN standard, which chess.js writes in the standard's order. */
const FURTHER_TAGS =
  "WhiteTitle BlackTitle WhiteElo BlackElo WhiteUSCF BlackUSCF WhiteNA BlackNA WhiteType " +
  "BlackType EventDate EventSponsor Section Stage Board Opening Variation SubVariation ECO NIC " +
  "Time UTCTime UTCDate TimeControl SetUp FEN Termination Annotator Mode PlyCount";
const UNSET: Headers = {
  ...SEVEN_TAG_ROSTER,
  ...Object.fromEntries(FURTHER_TAGS.split(" ").map((name) => [name, null])),
};

export const newHeaders = (): Headers => ({ ...UNSET });

/** What a tag is once it has been removed. */
export const unset = (name: string): string | null =>
  Object.keys(SEVEN_TAG_ROSTER).includes(name) ? (SEVEN_TAG_ROSTER[name] as string) : null;

export const setTags = (headers: Headers): [string, string][] =>
  Object.entries(headers).filter((tag): tag is [string, string] => tag[1] !== null);

/** Sets the tags that say where the game starts. */
export function describeStart(headers: Headers, fen: string): void {
  const isUsual = fen === DEFAULT_POSITION;
  [headers.SetUp, headers.FEN] = isUsual ? [null, null] : ["1", fen];
}
