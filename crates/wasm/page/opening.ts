// Reads the games of a PGN text, and lists those that cannot be opened.

import { readPgn, type BitplyError, type GameRecord } from "../js/index.js";
import { create, find, messageOf, reveal, say } from "./dom.js";
import { nameOf } from "./names.js";

/** Reading stops after this many good games, or this many bad ones. */
const MOST_GAMES = 5000;

/** A game that cannot be opened. */
type Fault = Pick<BitplyError, "gameNumber" | "tags" | "message">;

export function readGames(text: string): GameRecord[] {
  const records: GameRecord[] = [];
  const faults: Fault[] = [];
  const reader = readPgn(text, { lenient: true });
  let isCut = false;
  while (!isCut) {
    const isFull = Math.max(records.length, faults.length) === MOST_GAMES;
    try {
      const { done, value } = reader.next();
      if (done) break;
      if (!isFull && value.variant === "chess") records.push(value);
      else if (!isFull) faults.push(variantFault(value, records.length + faults.length + 1));
    } catch (error) {
      if (!isFull) faults.push(error as BitplyError);
    }
    isCut = isFull;
  }
  reader.return?.();
  report(records.length + faults.length, faults, isCut);
  return records;
}

function variantFault(record: GameRecord, gameNumber: number): Fault {
  const message = `this page plays only standard chess and Chess960, not ${record.variant}`;
  return { gameNumber, tags: { ...record.tags }, message };
}

function report(count: number, faults: Fault[], isCut: boolean): void {
  const items = faults.map(({ gameNumber, tags, message }) =>
    create("li", {}, `Game ${gameNumber ?? "?"}, ${nameOf(tags)}: ${messageOf(message)}`),
  );
  find("bad-games", HTMLElement).replaceChildren(...items);
  const sentences = [
    count === 0 && "There is no game in that text.",
    isCut && `Only the first ${count.toLocaleString("en")} games were read.`,
    faults.length === 1 && "1 game was left out:",
    faults.length > 1 && `${faults.length.toLocaleString("en")} games were left out:`,
  ].filter(Boolean);
  say("bad-pgn", sentences.join(" "));
  if (faults.length > 0) reveal("bad-games");
  if (sentences.length > 0) reveal("bad-pgn");
}
