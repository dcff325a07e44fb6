// `record.tags`: an object whose changes are made in the record, which may refuse them.
//
// It is no proxy, because `structuredClone` refuses those. Each tag is an accessor instead, and a
// proxy as the prototype catches the assignment of a new tag. Nothing catches `delete`, so the
// record looks for deleted tags before it reads or changes its own.

import type { RecordHandle } from "./bitply.js";
import type { Slot } from "./memory.js";
import { attach, stateOf } from "./ownership.js";

const LIVE = Symbol("bitply tags");
const START_TAGS = /^(FEN|SetUp|Variant|Variant960)$/i;
const MOST_SHARED_ACCESSORS = 1000;

const liveOf = (tags: object): LiveTags => stateOf(tags, LIVE);

const PROTOTYPE = new Proxy(Object.prototype, {
  set(target, name, value, tags: object): boolean {
    // A copy may have this prototype too, and is an ordinary object.
    if (typeof name === "symbol" || !(LIVE in tags)) return Reflect.set(target, name, value, tags);
    liveOf(tags).set(name, value);
    return true;
  },
  get(target, name, tags: object): unknown {
    // Node's console then shows the values, and not the accessors.
    const isInspection = name === Symbol.for("nodejs.util.inspect.custom");
    return isInspection ? (): object => ({ ...tags }) : Reflect.get(target, name, tags);
  },
});

/** Objects are made much faster when they share their accessors. */
const accessors = new Map<string, PropertyDescriptor>();

function accessor(name: string): PropertyDescriptor {
  const known = accessors.get(name);
  if (known) return known;
  const field = {
    enumerable: true,
    configurable: true,
    get(this: object): string | undefined {
      return liveOf(this).values.get(name);
    },
    set(this: object, value: unknown): void {
      liveOf(this).set(name, value);
    },
  };
  if (accessors.size === MOST_SHARED_ACCESSORS) accessors.clear();
  accessors.set(name, field);
  return field;
}

export class LiveTags {
  readonly object = Object.create(PROTOTYPE) as Partial<Record<string, string>>;
  values = new Map<string, string>();
  /** The names that were given to the object, which the user may have deleted or frozen since. */
  private shown = new Set<string>();
  private listing = "";

  constructor(private readonly slot: Slot<RecordHandle>) {
    attach(this.object, this, LIVE);
    this.refresh();
  }

  set(name: string, value: unknown): void {
    // Only a deletion of this tag, or of one that describes the start, can change what happens.
    const spellings = this.slot.use((handle) => handle.spellings(name));
    if (START_TAGS.test(name) || spellings.some((own) => this.isDeleted(own)))
      this.applyDeletions();
    const [kept = name, text = ""] = this.slot.use((handle) => handle.set_tag(name, value));
    this.values.set(kept, text);
    this.listing = "";
    if (Object.hasOwn(this.object, kept) || this.show(kept)) this.shown.add(kept);
  }

  private isDeleted(name: string): boolean {
    return this.shown.has(name) && !Object.hasOwn(this.object, name);
  }

  applyDeletions(): void {
    const deleted = [...this.shown].filter((name) => this.isDeleted(name));
    if (deleted.length === 0) return;
    try {
      for (const name of deleted) this.slot.use((handle) => handle.remove_tag(name));
    } finally {
      // A tag that the record would not give up comes back.
      this.listing = "";
      this.refresh();
    }
  }

  /** Shows the record's tags as they are now. Deletions must have been applied. */
  refresh(): void {
    const listing = this.slot.use((handle) => handle.tags());
    if (listing === this.listing) return;
    const { object } = this;
    const values = new Map<string, string>();
    const lines = listing.split("\n");
    for (let line = 1; line < lines.length; line += 2)
      values.set(lines[line - 1] as string, lines[line] as string);
    for (const name of this.shown) if (!values.has(name)) Reflect.deleteProperty(object, name);
    const isShown = (name: string): boolean => Object.hasOwn(object, name) || this.show(name);
    this.shown = new Set([...values.keys()].filter(isShown));
    [this.listing, this.values] = [listing, values];
  }

  /** `delete` fails at once on a tag that the record needs to describe its start. */
  private show(name: string): boolean {
    const isNeeded =
      START_TAGS.test(name) && !this.slot.use((handle) => handle.can_remove_tag(name));
    const field = isNeeded ? { ...accessor(name), configurable: false } : accessor(name);
    return Reflect.defineProperty(this.object, name, field);
  }
}
