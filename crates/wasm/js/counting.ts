// The kernel's WebAssembly, for `perft.ts`.

export { count, forgetInstance, initSync } from "./kernel.js";

/** The build fills it in. */
declare const WASM: string;
export const KERNEL = WASM;
