// Keeps WebAssembly's memory bounded, with no help from `free()` or from finalizers, which never run
// in a synchronous loop.
//
// Only the objects that were used last live in WebAssembly. Any other is packed into a JavaScript
// value, which the garbage collector can reclaim, and is unpacked when it is next used.

import { release_reserve } from "./bitply.js";
import { refusal } from "./errors.js";
import { memorySize, restart } from "./start.js";

/** An object in WebAssembly's memory. */
export interface Handle {
  /** An estimate of its bytes. */
  size(): number;
  pack(): unknown;
  free(): void;
}

/** Unpacking takes time in proportion to size, so a large object is kept live for longer. */
const KEPT_FOR_SIZES = 4;
/** The most that a pool grows beyond its budget. */
const MOST_EXTRA = 256 << 20;

/** Counts uses, to tell which object was used last. */
let clock = 0;
/** The calls in progress. They nest when an argument is a `Position`, or has a getter. */
let depth = 0;
let needsTidying = false;
let hasTrapped = false;

/** Live objects that share a budget. */
class Pool {
  /**
   * Objects that were freed stay in it until the next trim. A `Set` would keep dropped objects from
   * V8's minor collections, because each of its old tables points to the next.
   */
  private live: Slot<Handle>[] = [];
  /** The bytes that were admitted in all, and up to the last trim. */
  admitted = 0;
  private trimmed = 0;
  /** The bytes beyond the budget, for the objects that keep coming back. */
  private extra = 0;
  private lastMemorySize = 0;
  private isDue = false;

  constructor(private readonly budget: number) {}

  /**
   * A program that uses many objects in turn would unpack each one for every call. So an object that
   * comes back soon after it was packed brings its own room, and new objects slowly take that away.
   */
  admit(slot: Slot<Handle>, packedAt = -Infinity): void {
    const size = slot.size();
    const change = this.admitted - packedAt < MOST_EXTRA ? size : -size / 16;
    this.extra = Math.min(Math.max(this.extra + change, 0), MOST_EXTRA);
    this.live.push(slot);
    this.admitted += size;
    // Objects also grow after they are admitted, and that shows in the memory's size.
    this.isDue =
      this.admitted - this.trimmed > this.budget + this.extra ||
      memorySize() !== this.lastMemorySize;
    needsTidying ||= this.isDue;
  }

  /** Packs the objects that have more than the budget of newer ones before them. */
  trim(): void {
    if (!this.isDue) return;
    let newer = 0;
    for (const slot of this.live.sort((a, b) => b.lastUse - a.lastUse)) {
      if (!slot.isLive) continue;
      const size = slot.size();
      if (newer > Math.max(this.budget + this.extra, KEPT_FOR_SIZES * size)) slot.pack();
      else newer += size;
    }
    this.live = this.live.filter((slot) => slot.isLive);
    [this.trimmed, this.lastMemorySize, this.isDue] = [this.admitted, memorySize(), false];
  }

  rescue(): void {
    this.extra = 0;
    for (const slot of this.live.splice(0)) if (slot.isLive) slot.rescue();
  }
}

const objects = new Pool(4 << 20);
/** Readers have their own pool, so that a busy loop does not push out the reader that drives it. */
export const readers = new Pool(2 << 20);

/** One object, live or packed. Make it inside `guarded`. */
export class Slot<H extends Handle> {
  lastUse = ++clock;
  /** Answers about the object that need no call into WebAssembly. A change clears them. */
  answers: unknown = undefined;
  private packed: unknown;
  /** How much its pool had admitted when it was packed. */
  private packedAt = 0;
  private end: "freed" | "lost" | undefined;

  constructor(
    private handle: H | undefined,
    private readonly unpack: (packed: never) => H,
    private readonly pool = objects,
  ) {
    pool.admit(this);
  }

  get isLive(): boolean {
    return this.handle !== undefined;
  }

  /** The handle is valid only during the action. */
  use<T>(action: (handle: H, argument: unknown) => T, argument?: unknown): T {
    this.lastUse = ++clock;
    depth++;
    try {
      return action(this.handle ?? this.revive(), argument);
    } catch (error) {
      throw explained(error);
    } finally {
      if (--depth === 0 && needsTidying) tidy();
    }
  }

  /** As `use`, for an action that may change the object. */
  change<T>(action: (handle: H, argument: unknown) => T, argument?: unknown): T {
    this.answers = undefined;
    return this.use(action, argument);
  }

  refuseIfGone(): void {
    if (this.end === "freed") throw refusal("freed_object", "the object was used after free()");
    if (this.end) throw refusal("out_of_memory", "the object was lost when memory ran out");
  }

  size(): number {
    return this.handle?.size() ?? 0;
  }

  pack(): void {
    [this.packed, this.packedAt] = [this.handle?.pack(), this.pool.admitted];
    this.release()?.free();
  }

  free(): void {
    [this.packed, this.answers, this.end] = [undefined, undefined, "freed"];
    this.release()?.free();
  }

  /** Packs the object if that is still possible. One that trapped in a change cannot be read. */
  rescue(): void {
    try {
      this.pack();
    } catch {
      if (this.release()) this.end = "lost";
    }
  }

  private release(): H | undefined {
    const { handle } = this;
    this.handle = undefined;
    return handle;
  }

  private revive(): H {
    this.refuseIfGone();
    this.handle = this.unpack(this.packed as never);
    this.packed = undefined;
    this.pool.admit(this, this.packedAt);
    return this.handle;
  }
}

/** Runs a call into WebAssembly that belongs to no object yet. */
export function guarded<T>(action: () => T): T {
  depth++;
  try {
    return action();
  } catch (error) {
    throw explained(error);
  } finally {
    if (--depth === 0 && needsTidying) tidy();
  }
}

/** Rust traps when an allocation fails. */
function explained(error: unknown): unknown {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  hasTrapped = needsTidying = true;
  return Object.assign(refusal("out_of_memory", "WebAssembly ran out of memory"), { cause: error });
}

/** It runs between calls, when no handle is in use. */
function tidy(): void {
  needsTidying = false;
  try {
    if (!hasTrapped) for (const pool of [objects, readers]) pool.trim();
  } catch {
    hasTrapped = true;
  }
  if (!hasTrapped) return;
  // A trap leaks all that the call had allocated, so everything moves to a new instance.
  hasTrapped = false;
  release_reserve();
  for (const pool of [readers, objects]) pool.rescue();
  restart();
}
