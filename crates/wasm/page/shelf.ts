// The games that are open, and the place in one of them. It is kept across reloads.

import { GameRecord, readPgn, type BitplyError, type GameNode } from "../js/index.js";

const STORAGE_KEY = "bitply";
const VERSION = 1;
export const MOST_GAMES = 5000;

interface Stored {
  version: number;
  /** The PGN of the game on show, and then of the others that were edited. */
  games: string[];
  isEdited: boolean;
  /** The index of the child at each step from the root. */
  path: number[];
  isFlipped: boolean;
}

export class Shelf {
  record = new GameRecord();
  records = [this.record];
  node = this.record.root;
  /** These stay open whatever else is opened, so that no work is lost. */
  private readonly edited = new Set<GameRecord>();

  choose(record: GameRecord): void {
    this.record = record;
    this.node = record.root;
  }

  markEdited(): void {
    this.edited.add(this.record);
  }

  /** Shows the first of some games. Those that were open and not edited are closed. */
  open(records: GameRecord[]): void {
    const [first] = records;
    if (!first) return;
    this.records = [...records, ...this.records.filter((record) => this.edited.has(record))];
    this.choose(first);
  }

  /** Closes the game on show, even if it was edited. */
  close(): void {
    this.edited.delete(this.record);
    this.records = this.records.filter((record) => record !== this.record);
    if (this.records.length === 0) this.records.push(new GameRecord());
    this.choose(this.records[0] ?? this.record);
  }

  /** Returns what was wrong with the games that were left out. */
  read(source: string): string[] {
    const problems: string[] = [];
    const records: GameRecord[] = [];
    const onError = (error: BitplyError): void => void problems.push(error.message);
    for (const record of readPgn(source, { lenient: true, onError })) {
      if (records.length === MOST_GAMES) {
        problems.unshift(`only the first ${MOST_GAMES} games were opened`);
        break;
      }
      records.push(record);
    }
    this.open(records);
    return records.length + problems.length === 0 ? ["there is no game in that text"] : problems;
  }

  /** Throws if the browser refuses. */
  store(isFlipped: boolean): void {
    const path: number[] = [];
    for (let node = this.node; node.parent; node = node.parent) {
      path.push(node.parent.children.indexOf(node));
    }
    const games = [...new Set([this.record, ...this.edited])].map(String);
    const isEdited = this.edited.has(this.record);
    const stored: Stored = { version: VERSION, games, isEdited, path: path.reverse(), isFlipped };
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  }

  /** Returns whether the board was flipped. Throws if what was stored cannot be read. */
  restore(): boolean {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") as Stored | null;
    if (!stored) return false;
    if (stored.version !== VERSION) throw new Error(`it has version ${stored.version}`);
    const records = stored.games.flatMap((text) => [...readPgn(text)]);
    this.open(records);
    records.slice(stored.isEdited ? 0 : 1).forEach((record) => this.edited.add(record));
    this.node = stored.path.reduce<GameNode>(
      (node, index) => node.children[index] ?? node,
      this.node,
    );
    return stored.isFlipped;
  }
}
