// The classes that Rust defines, as users get them: each member runs on the object's slot.

import * as bound from "./bitply.js";
import { BoardMembers, GameMembers, PositionMembers } from "./members.js";
import { type Handle, Slot, guarded } from "./memory.js";
import { attach, stateOf } from "./ownership.js";

/** No member takes more than two arguments. */
type Member = (this: unknown, first?: unknown, second?: unknown) => unknown;

interface BoundClass {
  new (first?: unknown, second?: unknown): Handle;
  unpack: (packed: never) => Handle;
}

const INTERNAL = ["constructor", "free", "size", "pack", "unpack"];
/** For each bound class, what turns its handles into users' objects. */
const adopters = new Map<unknown, (handle: Handle) => object>();

/** What a call returned, or the user's object for it if that is a handle. */
export function adopt<T>(value: T): T {
  const adopter = typeof value === "object" && adopters.get(value?.constructor);
  return adopter ? (adopter(value as Handle) as T) : value;
}

const onSlot = (member: Member): Member =>
  function (first, second) {
    const slot = stateOf<Slot<Handle>>(this as object);
    try {
      return slot.use((handle) => adopt(member.call(handle, first, second)));
    } finally {
      slot.answers = undefined;
    }
  };

const onClass =
  (member: Member): Member =>
  (first, second) =>
    guarded(() => adopt(member(first, second)));

function copyMembers(from: object, to: object, wrap: (member: Member) => Member): void {
  for (const [name, field] of Object.entries(Object.getOwnPropertyDescriptors(from))) {
    if (INTERNAL.includes(name) || name.startsWith("__") || name in to) continue;
    for (const part of ["value", "get", "set"] as const) {
      if (field[part]) field[part] = wrap(field[part] as Member) as never;
    }
    Object.defineProperty(to, name, field);
  }
}

/** The members of `extras` are taken as they are. */
function managed<Class extends { prototype: object }>(
  name: string,
  boundClass: Class,
  ...extras: { prototype: object }[]
): Class {
  const Bound = boundClass as unknown as BoundClass;
  class Managed {
    constructor(first?: unknown, second?: unknown) {
      guarded(() => attach(this, new Slot(new Bound(first, second), Bound.unpack)));
    }

    free(): void {
      stateOf<Slot<Handle>>(this).free();
    }
  }
  Object.defineProperty(Managed, "name", { value: name });
  copyMembers(boundClass, Managed, onClass);
  copyMembers(boundClass.prototype, Managed.prototype, onSlot);
  for (const { prototype } of extras) copyMembers(prototype, Managed.prototype, (own) => own);
  if (Symbol.dispose) Reflect.set(Managed.prototype, Symbol.dispose, Managed.prototype.free);
  adopters.set(Bound, (handle) => {
    const object = Object.create(Managed.prototype) as object;
    attach(object, new Slot(handle, Bound.unpack));
    return object;
  });
  return Managed as unknown as Class;
}

export type Book = bound.Book;
export const Book = managed("Book", bound.Book);
export type Game = bound.Game;
export const Game = managed("Game", bound.Game, BoardMembers, GameMembers);
export type Position = bound.Position;
export const Position = managed("Position", bound.Position, BoardMembers, PositionMembers);
export type Setup = bound.Setup;
export const Setup = managed("Setup", bound.Setup);
