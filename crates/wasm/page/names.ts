// What a game is called, in the list and as a file.

import type { GameRecord } from "../js/index.js";

const NUMBERED = /\[Event "Analysis (\d+)"]/;

/** The `Event` of a game that was made on the page. */
export const numbered = (number: number): string => `Analysis ${number}`;

/** The highest such number in some PGN texts, or 0. */
export function highestNumber(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, Number(NUMBERED.exec(text)?.[1] ?? 0)), 0);
}

const isKnown = (value?: string): value is string => !!value && value !== "?";

/** Whether the game has no players, and no event but a number from the page. */
export function isUnnamed({ tags }: GameRecord): boolean {
  const hasEvent = isKnown(tags.Event) && !NUMBERED.test(`[Event "${tags.Event}"]`);
  return !hasEvent && !isKnown(tags.White) && !isKnown(tags.Black);
}

/** The players, or else the event. */
export function nameOf({ White, Black, Event }: GameRecord["tags"] = {}): string {
  return !isKnown(White) && !isKnown(Black) && isKnown(Event)
    ? Event
    : `${White ?? "?"} – ${Black ?? "?"}`;
}

/** Such as `Tal - Botvinnik.pgn`, with nothing that a file system refuses. */
export function fileName({ tags }: GameRecord): string {
  const players = [tags.White, tags.Black].filter(isKnown).join(" - ");
  const name = (players || (isKnown(tags.Event) ? tags.Event : "")).replaceAll(
    /[\p{C}"*/:<>?\\|]/gu,
    " ",
  );
  return `${[...name].slice(0, 60).join("").trim() || "game"}.pgn`;
}
