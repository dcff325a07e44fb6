// Moves the games of storage version 1, which had one key for everything, to a key each.

import { gameKeys, keyOfNewGame, parse, removeGame, writeGame } from "./storage.js";
import type { StoredGame, View } from "./storage.js";

const OLD_KEY = "bitply";

interface Version1 {
  /** The PGN of the game on show, and then of the others that were edited. */
  games: string[];
  /** Whether the game on show was edited. */
  isEdited: boolean;
  path: number[];
  isFlipped: boolean;
}

/**
 * Returns the games by their new keys, and the view. If the browser has no room for them in the
 * new format, they are still returned, and the old format stays. Throws if that cannot be read.
 */
export function migrate(): { games: Map<string, StoredGame>; view: View } | undefined {
  const text = localStorage.getItem(OLD_KEY);
  if (text === null) return undefined;
  const { games: texts, isEdited, path, isFlipped } = parse<Version1>(text, 1);

  // A tab that still runs the old page writes its games again after they have been moved.
  const known = keysByPgn();
  const games = new Map<string, StoredGame>();
  const now = Date.now();
  const keys = texts.map((pgn, index) => {
    const key = known.get(pgn) ?? keyOfNewGame();
    const game = { pgn, isEdited: isEdited || index > 0, order: now - index };
    if (!known.has(pgn)) games.set(key, game);
    return key;
  });

  // The old value goes first, because there may be no room for both.
  localStorage.removeItem(OLD_KEY);
  try {
    for (const [key, game] of games) writeGame(key, game);
  } catch {
    for (const key of games.keys()) removeGame(key);
    localStorage.setItem(OLD_KEY, text);
  }
  return { games, view: { key: keys[0], path, isFlipped } };
}

/** Only edited games count, because an unedited one may leave the storage at any step. */
function keysByPgn(): Map<string, string> {
  const keys = new Map<string, string>();
  for (const key of gameKeys()) {
    try {
      const game = parse<StoredGame>(localStorage.getItem(key) ?? "");
      if (game.isEdited) keys.set(game.pgn, key);
    } catch {
      // A game that cannot be read is reported when the games are opened.
    }
  }
  return keys;
}
