// Keeps the edited games and the game on show in the browser's storage, and says what is not kept.

import { messageOf, say } from "./dom.js";
import { migrate } from "./migration.js";
import { OpenGame, readRecord, type Shelf } from "./shelf.js";
import { pathTo } from "./steps.js";
import * as storage from "./storage.js";

const UNSAVED = "The browser cannot save your work. Download your games before you leave.";
const FORKED = "Another tab has changed this game too. Each version is saved as a game of its own.";

export class Saving {
  /** Where each game was last read or written, and which revision of it that was. */
  private readonly copies = new WeakMap<OpenGame, { key: string; revision: symbol }>();
  /** The games that this tab has in the storage, and so must remove when it is done with them. */
  private readonly held = new Set<OpenGame>();
  /** These stay in the storage while they are open, even unedited and not on show. */
  private readonly restored = new WeakSet<OpenGame>();
  /** The games that an earlier visit left behind. They are mentioned until others are opened. */
  private dropped = 0;

  constructor(private readonly shelf: Shelf) {
    // Another tab may have closed the game that is on show here.
    window.addEventListener("storage", () => this.saveGames() || say("unsaved", UNSAVED));
  }

  /** Opens the stored games, and returns whether the board was flipped. */
  restore(): boolean {
    const faults = new Set<string>();
    const attempt = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        // A browser that refuses all storage has nothing to open, and `save` reports it.
        if (!(error instanceof DOMException)) faults.add(messageOf(error));
        return undefined;
      }
    };
    const migrated = attempt(migrate);
    const view = migrated?.view ?? attempt(storage.readView);
    const games = new Map<string, OpenGame>();
    const keys = [...(attempt(storage.gameKeys) ?? []), ...(migrated?.games.keys() ?? [])];
    for (const key of new Set(keys)) {
      attempt(() => {
        const stored = migrated?.games.get(key) ?? storage.readGame(key);
        if (stored) games.set(key, this.adopt(key, stored));
      });
    }
    if (faults.size > 0) {
      const causes = [...faults].join("; ");
      say("unreadable", `A stored game cannot be opened, and is left as it is: ${causes}.`);
    }

    const { shelf } = this;
    const key = view?.key;
    const shown = key && games.get(attempt(() => storage.currentKey(key)) ?? key);
    if (shown) {
      shelf.games = [];
      attempt(() => shelf.choose(shown, view.path));
    }
    shelf.add([...games.values()]);
    shelf.source = view?.dropped?.source ?? "";
    this.setDropped(view?.dropped?.count ?? 0);
    return view?.isFlipped ?? false;
  }

  /** Tries again whatever failed before, so the warning stays until everything is saved. */
  save(isFlipped: boolean): void {
    let isSaved = this.saveGames();
    const { game, games, node, source } = this.shelf;
    const left = games.filter((game) => !game.isEdited && !this.held.has(game) && !game.isBlank);
    try {
      const dropped = { count: this.dropped + left.length, source };
      const key = this.copies.get(game)?.key;
      storage.writeView({ key, path: pathTo(node), isFlipped, dropped });
    } catch {
      isSaved = false;
    }
    say("unsaved", isSaved ? "" : UNSAVED);
  }

  setDropped(count: number): void {
    this.dropped = count;
    const games = count === 1 ? "1 unedited game" : `${count.toLocaleString("en")} unedited games`;
    const text =
      `Reloading dropped ${games} of ${this.shelf.source || "the pasted PGN"}. ` +
      "The browser keeps only the game on show and those that you edited.";
    say("dropped", count > 0 ? text : "");
  }

  private adopt(key: string, { pgn, order, isEdited }: storage.StoredGame): OpenGame {
    const game = new OpenGame(readRecord(pgn), order);
    game.isEdited = isEdited;
    this.copies.set(game, { key, revision: game.revision });
    this.held.add(game);
    this.restored.add(game);
    return game;
  }

  /** Returns whether the browser took every game. */
  private saveGames(): boolean {
    const isWanted = (game: OpenGame): boolean =>
      game.isEdited || this.restored.has(game) || (game === this.shelf.game && !game.isBlank);
    const wanted = new Set(this.shelf.games.filter(isWanted));
    let isSaved = true;
    // Removals come first, since they make room.
    for (const game of [...[...this.held].filter((game) => !wanted.has(game)), ...wanted]) {
      try {
        if (wanted.has(game)) this.hold(game);
        else this.release(game);
      } catch {
        isSaved = false;
      }
    }
    return isSaved;
  }

  private hold(game: OpenGame): void {
    const copy = this.copies.get(game);
    if (copy?.revision !== game.revision) {
      const current = copy && storage.currentKey(copy.key);
      const isOurs = current !== undefined && current === copy?.key;
      this.write(game, isOurs ? storage.keyOfNextRevision(current) : storage.keyOfNewGame());
      if (isOurs) storage.removeGame(current);
      else if (current) say("notice", FORKED);
    } else if (game === this.shelf.game || !this.held.has(game)) {
      // A game that another tab closed stays closed, unless it is on show here.
      if (!storage.currentKey(copy.key)) this.write(game, copy.key);
    }
    this.held.add(game);
  }

  /** Removes only the revision that this tab knows, and so never another tab's later edit. */
  private release(game: OpenGame): void {
    const copy = this.copies.get(game);
    if (copy) storage.removeGame(copy.key);
    this.held.delete(game);
  }

  private write(game: OpenGame, key: string): void {
    const { record, isEdited, order, revision } = game;
    storage.writeGame(key, { pgn: String(record), isEdited, order });
    this.copies.set(game, { key, revision });
  }
}
