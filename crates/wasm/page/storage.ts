// The format of the browser's storage, which all tabs share.
//
// Each game has a key of its own, `bitply.game.ID.REVISION`, and the value under a key never
// changes. To save an edit, a tab writes a new revision and then removes the one that it edited.
// No tab can overwrite another's work: if two tabs edit one revision, there are then two games.

const VERSION = 2;
const GAME_PREFIX = "bitply.game.";
const VIEW_KEY = "bitply.view";

export interface StoredGame {
  pgn: string;
  isEdited: boolean;
  /** The list of games starts with the highest. */
  order: number;
}

/** What a tab shows. */
export interface View {
  /** The key of the game on show. A blank game has none. */
  key?: string;
  /** The index of the child at each step from the root. */
  path: number[];
  isFlipped: boolean;
  /** How many open games are not stored, and the name of the file that they came from. */
  dropped?: { count: number; source: string };
}

const randomName = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
const withoutRevision = (key: string): string => key.slice(0, key.lastIndexOf(".") + 1);

export function keyOfNewGame(): string {
  return `${GAME_PREFIX}${randomName()}.${randomName()}`;
}

export function keyOfNextRevision(key: string): string {
  return withoutRevision(key) + randomName();
}

export function gameKeys(): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(GAME_PREFIX));
}

/** The key itself, or that of the revision which has replaced it. A closed game has neither. */
export function currentKey(key: string): string | undefined {
  if (localStorage.getItem(key) !== null) return key;
  return gameKeys().find((other) => other.startsWith(withoutRevision(key)));
}

/** Throws if the text is not JSON, or has another version. */
export function parse<T>(text: string, version = VERSION): T {
  const value = JSON.parse(text) as T & { version: unknown };
  if (value.version !== version) throw new Error(`it has version ${value.version}`);
  return value;
}

export function readGame(key: string): StoredGame | undefined {
  const text = localStorage.getItem(key);
  return text === null ? undefined : parse<StoredGame>(text);
}

export function writeGame(key: string, game: StoredGame): void {
  localStorage.setItem(key, JSON.stringify({ version: VERSION, ...game }));
}

export function removeGame(key: string): void {
  localStorage.removeItem(key);
}

/** A reloaded tab gets its own view back. A new tab gets the view of the last tab that changed a game. */
export function readView(): View | undefined {
  const text = sessionStorage.getItem(VIEW_KEY) ?? localStorage.getItem(VIEW_KEY);
  return text === null ? undefined : parse<View>(text);
}

export function writeView(view: View, isForNewTabs: boolean): void {
  const text = JSON.stringify({ version: VERSION, ...view });
  sessionStorage.setItem(VIEW_KEY, text);
  if (isForNewTabs) localStorage.setItem(VIEW_KEY, text);
}
