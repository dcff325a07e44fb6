// The games that are open in this tab, the place in one of them, and what can be undone.

import { GameRecord, readPgn } from "../js/index.js";
import { nodeAt, pathTo } from "./steps.js";

/** A game as it was before a move was deleted. */
interface Deletion {
  pgn: string;
  path: number[];
  revisionBefore: symbol;
  revisionAfter: symbol;
}

export class OpenGame {
  /** An edited game stays open whatever else is opened, so that no work is lost. */
  isEdited = false;
  isBlank = false;
  /** Each edit gives the game a new one. */
  revision = Symbol();
  readonly deletions: Deletion[] = [];

  constructor(
    public record: GameRecord,
    /** The list of games starts with the highest. */
    readonly order: number,
  ) {}

  /** A new game that holds nothing yet. */
  static blank(order: number): OpenGame {
    return Object.assign(new OpenGame(new GameRecord(), order), { isBlank: true });
  }
}

/** Reads the PGN of one game that the page itself wrote. */
export function readRecord(pgn: string): GameRecord {
  const [record, ...others] = readPgn(pgn);
  if (!record || others.length > 0) throw new Error("it is not one game");
  return record;
}

export class Shelf {
  game = OpenGame.blank(Date.now());
  games = [this.game];
  node = this.game.record.root;
  /** The name of the file that the unedited games came from. It is empty for pasted text. */
  source = "";
  /** Each Close, and each loading that took the place of unedited games. */
  readonly closed: { games: OpenGame[]; shown: OpenGame; path: number[] }[] = [];

  get record(): GameRecord {
    return this.game.record;
  }

  choose(game: OpenGame, path: number[] = []): void {
    this.game = game;
    this.node = nodeAt(game.record.root, path);
  }

  markEdited(): void {
    this.game.isEdited = true;
    this.game.isBlank = false;
    this.game.revision = Symbol();
  }

  /** Adds games to the list, each in its order. */
  add(games: OpenGame[]): void {
    this.games = [...this.games, ...games].sort((one, other) => other.order - one.order);
  }

  /** Shows a new game. All the others stay open. */
  start(record?: GameRecord): void {
    const order = this.highestOrder() + 1;
    this.show([record ? new OpenGame(record, order) : OpenGame.blank(order)]);
  }

  /** Shows the first of some games. Those that were open and not edited are closed. */
  open(records: GameRecord[], source = ""): void {
    const top = this.highestOrder() + records.length;
    this.closeAll(this.games.filter((game) => !game.isEdited));
    this.source = source;
    this.show(records.map((record, index) => new OpenGame(record, top - index)));
  }

  /** Closes the game on show, even if it was edited. */
  close(): void {
    this.closeAll([this.game]);
    if (this.games[0]) this.choose(this.games[0]);
    else this.start();
  }

  undoClose(): void {
    const last = this.closed.pop();
    if (last) this.show(last.games, last.shown, last.path);
  }

  private closeAll(doomed: OpenGame[]): void {
    const games = doomed.filter((game) => !game.isBlank);
    const isShown = games.includes(this.game);
    const shown = isShown ? this.game : games[0];
    if (shown) this.closed.push({ games, shown, path: isShown ? pathTo(this.node) : [] });
    const gone = new Set(doomed);
    this.games = this.games.filter((game) => !gone.has(game));
  }

  /** Adds games in place of any blank one. */
  private show(games: OpenGame[], shown = games[0], path: number[] = []): void {
    this.games = this.games.filter((game) => !game.isBlank);
    this.add(games);
    if (shown) this.choose(shown, path);
  }

  /** Deletes the move on show, and all that follows it. */
  deleteMove(): void {
    const { game, node } = this;
    if (!node.parent) return;
    const before = { pgn: String(game.record), path: pathTo(node), revisionBefore: game.revision };
    this.node = node.parent;
    node.remove();
    this.markEdited();
    game.deletions.push({ ...before, revisionAfter: game.revision });
  }

  /**
   * Brings back the game on show as it was before its last deletion. If it has been edited since,
   * those edits must not be lost in turn, so the earlier game opens beside it.
   */
  undoDelete(): "in place" | "beside" | undefined {
    const { game } = this;
    const deletion = game.deletions.at(-1);
    if (!deletion) return undefined;
    const record = readRecord(deletion.pgn);
    game.deletions.pop();
    if (game.revision === deletion.revisionAfter) {
      game.record = record;
      game.revision = deletion.revisionBefore;
      this.choose(game, deletion.path);
      return "in place";
    }
    const earlier = new OpenGame(record, this.highestOrder() + 1);
    earlier.isEdited = true;
    earlier.revision = deletion.revisionBefore;
    earlier.deletions.push(...game.deletions.splice(0));
    this.add([earlier]);
    this.choose(earlier, deletion.path);
    return "beside";
  }

  /** Orders follow the clock, so that the games of different tabs fall into one list. */
  private highestOrder(): number {
    return Math.max(Date.now(), this.games[0]?.order ?? 0);
  }
}
