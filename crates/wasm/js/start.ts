// Starts the WebAssembly as this module loads, so that no caller has to await or configure anything.

import { inflateSync, strToU8 } from "fflate";

import "./shared/wasm.js";
import { forgetInstance, hold_reserve, initSync } from "./bitply.js";

/**
 * The global under which `shared/wasm.js` leaves the module, deflated and as Base64. Plain Base64
 * would be a third larger after gzip. The build fills it in.
 */
declare const WASM_KEY: string;

const compiled = new WebAssembly.Module(
  inflateSync(
    strToU8(atob(Reflect.get(globalThis, Symbol.for(WASM_KEY)) as string), true),
  ) as BufferSource,
);
let memory: WebAssembly.Memory;
restart();

/** Starts a new instance with empty memory. No handle from before may be used again. */
export function restart(): void {
  forgetInstance();
  ({ memory } = initSync({ module: compiled }));
  hold_reserve();
}

export function memorySize(): number {
  return memory.buffer.byteLength;
}
