// Starts the WebAssembly as this module loads, so that no caller has to await or configure anything.

import "./shared/wasm.js";
import { initSync } from "./bitply.js";

/** The global under which `shared/wasm.js` leaves the module, as Base64. The build fills it in. */
declare const WASM_KEY: string;

const binary = atob(Reflect.get(globalThis, Symbol.for(WASM_KEY)) as string);
const module = new Uint8Array(binary.length);
for (let index = 0; index < binary.length; index++) module[index] = binary.charCodeAt(index);
initSync({ module });
