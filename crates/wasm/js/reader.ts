import { RecordReader } from "./bitply.js";
import type { BitplyError } from "./bitply.js";
import { Slot, guarded, readers } from "./memory.js";
import { attach, stateOf } from "./ownership.js";
import { GameRecord } from "./record.js";

export interface PgnOptions {
  /** The letters for king, queen, rook, bishop and knight, such as `"KDTLS"`. */
  pieces?: string;
  /** The rules of the games that have no `Variant` tag. */
  variant?: GameRecord["variant"];
  /** Makes a warning an error. */
  strict?: boolean;
  /** Keeps the main line of a game whose only fault is in a variation. */
  lenient?: boolean;
  /** Is given the error of each bad game, which is then skipped. */
  onError?: (error: BitplyError) => void;
}

/** A game, or why it is bad. */
type Found = GameRecord | BitplyError;

/** A reader cannot be packed, so `Games` starts a new one in its place. */
function neverUnpacked(): never {
  throw new Error("a reader was used after it was closed");
}

/** The games of a text in turn. The reader in WebAssembly may be closed between any two. */
class Games {
  private slot: Slot<RecordReader>;
  /** The games that have been read, those in `ahead` included. */
  private count = 0;
  /** The next one is last. */
  private readonly ahead: Found[] = [];
  private hasEnded = false;

  constructor(
    private readonly text: string,
    private readonly options: PgnOptions | undefined,
  ) {
    this.slot = this.open();
  }

  next(): Found | undefined {
    if (this.ahead.length === 0 && !this.hasEnded && !this.slot.isLive) this.resume();
    return this.ahead.pop() ?? this.read();
  }

  close(): void {
    this.slot.free();
  }

  private open(): Slot<RecordReader> {
    return guarded(
      () => new Slot(new RecordReader(this.text, this.options), neverUnpacked, readers),
    );
  }

  /**
   * Reads the text again up to the place that was reached, and then as many games ahead. Each
   * restart so doubles the count, and the total time stays linear however often it happens.
   */
  private resume(): void {
    const { count, text } = this;
    this.slot = this.open();
    this.slot.use((reader) => reader.skip(text, count));
    try {
      for (let found; this.ahead.length < count && (found = this.read());) this.ahead.push(found);
    } finally {
      this.ahead.reverse();
    }
  }

  private read(): Found | undefined {
    if (this.hasEnded) return undefined;
    const found = this.slot.use((reader): Found | undefined => {
      const handle = reader.read(this.text);
      return !handle || "code" in handle ? handle : Reflect.construct(GameRecord, [handle]);
    });
    this.count++;
    this.hasEnded = !found;
    if (this.hasEnded) this.close();
    return found;
  }
}

/**
 * The games of a text, each read when it is asked for. A bad game throws, or is
 * handed to `onError`. Either way the next can still be read.
 */
export function readPgn(text: string, options?: PgnOptions): IterableIterator<GameRecord> {
  // A restart must read with the same options, even if the caller has changed them.
  const fixed =
    options && typeof options === "object"
      ? {
          variant: options.variant,
          pieces: options.pieces,
          strict: options.strict,
          lenient: options.lenient,
        }
      : options;
  const iterator = {
    [Symbol.iterator](): IterableIterator<GameRecord> {
      return this;
    },
    next(): IteratorResult<GameRecord> {
      const games = stateOf<Games>(this);
      for (let found = games.next(); found; found = games.next()) {
        if (found instanceof GameRecord) return { done: false, value: found };
        if (!options?.onError) throw found;
        options.onError(found);
      }
      return { done: true, value: undefined };
    },
    // `break` and destructuring call this. A later loop still goes on with the next game.
    return(value?: unknown): IteratorResult<GameRecord> {
      stateOf<Games>(this).close();
      return { done: true, value };
    },
  };
  attach(iterator, new Games(text, fixed));
  return iterator;
}
