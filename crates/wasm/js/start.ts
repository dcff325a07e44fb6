// Starts the WebAssembly as this module loads, so that no caller has to await or configure anything.

import { forgetInstance, hold_reserve, initSync } from "./bitply.js";
import { compile } from "./compile.js";

/** The build fills it in. */
declare const WASM: string;

const compiled = compile(WASM);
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
