import { readFileSync } from "node:fs";

import { initSync } from "./bitply.js";

// Without a top-level await, `require` can load this too.
initSync({ module: readFileSync(new URL("./bitply_bg.wasm", import.meta.url)) });

export * from "./api.js";
