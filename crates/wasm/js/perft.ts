// It has a module of its own, which a bundler leaves out unless `perft` is imported.

import type { PositionOptions } from "./bitply.js";
import { KERNEL, count, forgetInstance, initSync } from "./counting.js";
import { Position, compile, refusal } from "./rules.js";

let compiled: WebAssembly.Module | undefined;

/**
 * The number of sequences of `depth` legal moves from a FEN, or a name such as `"kiwipete"`.
 *
 * It counts on the calling thread, so in a page run it in a worker.
 */
export function perft(depth: number, fen?: string, options?: PositionOptions): bigint {
  const root = new Position(fen, options);
  if (typeof depth !== "number" || depth >>> 0 !== depth)
    throw refusal("bad_argument", "the depth must be a whole number from 0");
  try {
    initSync({ module: (compiled ??= compile(KERNEL)) });
    return count(depth, root.fen(), root.variant, root.isChess960());
  } catch (error) {
    if (typeof error === "string") {
      const space = error.indexOf(" ");
      throw refusal(error.slice(0, space), error.slice(space + 1));
    }
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // Rust traps when an allocation fails, and that instance cannot be used again.
    forgetInstance();
    throw Object.assign(refusal("out_of_memory", "WebAssembly ran out of memory"), {
      cause: error,
    });
  }
}
