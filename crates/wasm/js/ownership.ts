// Ties an object's state to that very object, so that a copy can neither share it nor outlive it.

import { refusal } from "./errors.js";

/**
 * The property under which an object keeps its state. It holds a function, which `structuredClone`
 * refuses, and it is read-only, so `Object.assign` cannot overwrite it. Other ways of copying take
 * the function along, and it throws when the copy is used. A `#private` field would not do, because
 * Vue and others call methods through a proxy.
 */
const STATE = "state of bitply";
const PROBE = Symbol();
const proxies = new WeakMap<object, object>();

type Accessor<State> = (user: object) => State;

/** A property that is defined through a proxy appears on the original. On a copy it does not. */
function isProxyOf(user: object, owner: object): boolean {
  if (proxies.get(user) === owner) return true;
  Reflect.defineProperty(user, PROBE, { configurable: true });
  const isProxy = PROBE in owner;
  Reflect.deleteProperty(user, PROBE);
  if (isProxy) proxies.set(user, owner);
  return isProxy;
}

function refuseCopy(): never {
  throw refusal(
    "copied_object",
    "this is a copy of a bitply object, which cannot be used: keep the original, call " +
      "position.copy(), or copy its FEN or PGN",
  );
}

/** Under a symbol, the state is hidden, and copies leave it behind. */
export function attach(owner: object, state: unknown, key: string | symbol = STATE): void {
  const bitplyObject = (user: object): unknown =>
    user === owner || isProxyOf(user, owner) ? state : refuseCopy();
  Object.defineProperty(owner, key, { value: bitplyObject, enumerable: key === STATE });
}

export function stateOf<State>(user: object, key: string | symbol = STATE): State {
  const accessor = (user as Record<string | symbol, unknown>)[key];
  return typeof accessor === "function" ? (accessor as Accessor<State>)(user) : refuseCopy();
}
