// Keeps the games in the browser's storage, and says what is not kept.
//
// A tab writes only what its own user has changed, and removes only the copy that it knows. Whatever
// another tab does, this one only reads.

import { messageOf, say } from "./dom.js";
import { migrate } from "./migration.js";
import { highestNumber, isUnnamed, numbered } from "./names.js";
import { OpenGame, readRecord, type Shelf } from "./shelf.js";
import { pathTo } from "./steps.js";
import * as storage from "./storage.js";

const UNSAVED = "The browser cannot save your work. Download your games before you leave.";
const FORKED = "Another tab has changed this game too. Each version is saved as a game of its own.";
const CHANGED =
  "Another tab has changed this game, so this copy is out of date. Reload for the latest.";
const CLOSED = "Another tab has closed this game. This copy is not saved unless you edit it.";

export class Saving {
  /** Where each open game was last read or written, and which revision of it that was. */
  private readonly copies = new Map<OpenGame, { key: string; revision: symbol }>();
  /** The closed games that were out of date already. Opening one again does not store it. */
  private readonly outdated = new WeakMap<OpenGame, { key: string; revision: symbol }>();
  /** Of the unedited games that this tab opened, only the last on show is stored. */
  private unedited: OpenGame | undefined;
  /** The games that an earlier visit left behind. They are mentioned until others are opened. */
  private dropped = 0;
  private hasWritten = false;

  constructor(private readonly shelf: Shelf) {
    window.addEventListener("storage", () => this.sayIfOutdated());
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
    this.hasWritten = migrated !== undefined;
    return view?.isFlipped ?? false;
  }

  /** Tries again whatever failed before, so the warning stays until everything is saved. */
  save(isFlipped: boolean): void {
    const { game, games, node, source } = this.shelf;
    if (!game.isEdited && !game.isBlank && !this.copies.has(game)) this.showUnedited(game);
    const open = new Set(games);
    const steps = [
      // Removals come first, since they make room.
      ...[...this.copies.keys()]
        .filter((game) => !open.has(game))
        .map((game) => () => this.remove(game)),
      ...games
        .filter((game) => game.isEdited || game === this.unedited)
        .map((game) => () => this.write(game)),
      (): void => {
        const left = games.filter(
          (game) => !game.isEdited && !game.isBlank && !this.copies.has(game),
        );
        const dropped = { count: this.dropped + left.length, source };
        const view = { key: this.copies.get(game)?.key, path: pathTo(node), isFlipped, dropped };
        storage.writeView(view, this.hasWritten);
        this.sayIfOutdated();
      },
    ];
    say("unsaved", steps.map(succeeds).every(Boolean) ? "" : UNSAVED);
  }

  setDropped(count: number): void {
    this.dropped = count;
    const games = count === 1 ? "1 unedited game" : `${count.toLocaleString("en")} unedited games`;
    const text =
      `Reloading dropped ${games} of ${this.shelf.source || "the pasted PGN"}. ` +
      "The browser keeps only the last that was on show, and those that you edited.";
    say("dropped", count > 0 ? text : "");
  }

  /** Gives a game that was made on the page a number that no other game has, in any tab. */
  name({ record }: OpenGame): void {
    const texts = this.shelf.games.map((game) => `[Event "${game.record.tags.Event}"]`);
    succeeds(() =>
      texts.push(...storage.gameKeys().map((key) => storage.readGame(key)?.pgn ?? "")),
    );
    record.tags.Event = numbered(highestNumber(texts) + 1);
  }

  private adopt(key: string, { pgn, order, isEdited }: storage.StoredGame): OpenGame {
    const game = new OpenGame(readRecord(pgn), order);
    game.isEdited = isEdited;
    this.copies.set(game, { key, revision: game.revision });
    return game;
  }

  private showUnedited(game: OpenGame): void {
    const last = this.unedited;
    if (last && !last.isEdited) succeeds(() => this.remove(last));
    this.unedited = game;
  }

  private write(game: OpenGame): void {
    const copy = this.copies.get(game) ?? this.outdated.get(game);
    if (copy) this.copies.set(game, copy);
    if (copy?.revision === game.revision) return;
    const current = copy && storage.currentKey(copy.key);
    const isOurs = current !== undefined && current === copy?.key;
    if (current && !isOurs) {
      say("notice", FORKED);
      if (isUnnamed(game.record)) this.name(game);
    }
    const key = isOurs ? storage.keyOfNextRevision(current) : storage.keyOfNewGame();
    const { record, isEdited, order, revision } = game;
    storage.writeGame(key, { pgn: String(record), isEdited, order });
    this.copies.set(game, { key, revision });
    this.outdated.delete(game);
    this.hasWritten = true;
    if (isOurs) storage.removeGame(current);
  }

  /** Another tab's later edit has another key, and so stays. */
  private remove(game: OpenGame): void {
    const copy = this.copies.get(game);
    if (!copy) return;
    const current = storage.currentKey(copy.key);
    if (current === copy.key) storage.removeGame(current);
    else if (current) this.outdated.set(game, copy);
    this.copies.delete(game);
    this.hasWritten ||= current === copy.key;
  }

  private sayIfOutdated(): void {
    const copy = this.copies.get(this.shelf.game);
    const current = copy && storage.currentKey(copy.key);
    say("outdated", current === copy?.key ? "" : current ? CHANGED : CLOSED);
  }
}

function succeeds(step: () => unknown): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}
