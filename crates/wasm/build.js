// Builds the package into dist/js and dist/cjs, and the page into dist/page.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const COMMONJS = '{ "type": "commonjs" }\n';
// Jest's jsdom hides these two, which the generated code needs.
const TEXT_CODERS = `"use strict";
const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule("util");`;

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
/** @type {(command: string, ...words: string[]) => string} */
const cargo = (command, ...words) => run("cargo", command, "--locked", ...words);
/** @type {(path: string, text: string) => void} */
const write = (path, text) => {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
};

/** @type {(types: string) => string} Without what only the files in `js` call. */
const publicTypes = (types) =>
  '/// <reference lib="esnext.disposable" />\n' +
  types
    .split("export type InitInput")[0]
    .replaceAll(/^export class Record.*?^}\n\n/gms, "")
    .replaceAll(/^export function \w+_reserve.*\n\n/gm, "");

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });

const flags = `target.${TARGET}.rustflags = ["--cfg=bitply_only_utf8", "-Ctarget-feature=+simd128"]`;
cargo("build", "--lib", "--profile=wasm", `--target=${TARGET}`, "--config", flags);
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
const module = join(targets, TARGET, "wasm", "bitply_wasm.wasm");
cargo("run", "--package=bitply-wasm-bind", "--features=bind", module, "dist/bound");
// The generated code starts one instance only, and `js/start.ts` needs another after a trap.
appendFileSync("dist/bound/bitply.js", "export function forgetInstance() { wasm = undefined; }\n");
appendFileSync("dist/bound/bitply.d.ts", "export function forgetInstance(): void;\n");

// A file with neither import nor export is a module of both kinds. So both entries can share one
// copy of the WebAssembly, which it hands over in a global that is named after its contents.
const wasm = readFileSync("dist/bound/bitply_bg.wasm");
const key = JSON.stringify(
  `bitply ${createHash("sha256").update(wasm).digest("hex").slice(0, 16)}`,
);
write(
  "dist/js/shared/wasm.js",
  `globalThis[Symbol.for(${key})] = "${deflateRawSync(wasm, { level: 9 }).toString("base64")}";\n`,
);
write("dist/js/shared/package.json", COMMONJS);

for (const [format, folder, shared] of /** @type {const} */ ([
  ["esm", "js", "./shared/wasm.js"],
  ["cjs", "cjs", "../js/shared/wasm.js"],
])) {
  /** @type {(bundler: import("esbuild").PluginBuild) => void} */
  const setup = (bundler) => {
    bundler.onResolve({ filter: /\/bitply\.js$/ }, () => ({
      path: resolve("dist/bound/bitply.js"),
    }));
    bundler.onResolve({ filter: /\/wasm\.js$/ }, () => ({ path: shared, external: true }));
  };
  await build({
    entryPoints: ["js/index.ts"],
    outdir: `dist/${folder}`,
    bundle: true,
    format,
    platform: "browser",
    target: "es2020",
    // Names stay, and lines stay short, so that a stack trace can still be read.
    minifyWhitespace: true,
    lineLimit: 120,
    // For this target, defining a field would be a slow call in every constructor.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    // `js/memory.ts` frees every handle itself, so the generated finalizers would only cost time.
    define: { WASM_KEY: key, FinalizationRegistry: "undefined" },
    banner: { js: format === "cjs" ? TEXT_CODERS : "" },
    plugins: [{ name: "generated", setup }],
  });
}
write("dist/cjs/package.json", COMMONJS);

const types = readFileSync("dist/bound/bitply.d.ts", "utf8");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
/** @type {(name: string) => string} */
const declared = (name) => readFileSync(`dist/types/js/${name}.d.ts`, "utf8");
// The package has two files of types: one for what Rust defines, and one for records.
for (const folder of ["js", "cjs"]) {
  write(`dist/${folder}/bitply.d.ts`, publicTypes(types));
  const reader = declared("reader").replace(/^import .*"\.\/record\.js";\n/m, "");
  write(`dist/${folder}/record.d.ts`, reader + declared("record"));
  const index = declared("index").replace("./classes.js", "./bitply.js");
  write(`dist/${folder}/index.d.ts`, index.replaceAll("./reader.js", "./record.js"));
}

for (const file of ["../../LICENSE-MIT", "../../LICENSE-APACHE"]) {
  cpSync(file, join("dist", basename(file)));
}
cpSync("node_modules/fflate/LICENSE", "dist/LICENSE-fflate");
cpSync("page", "dist/page", { recursive: true, filter: (file) => !file.endsWith(".ts") });
const scripts = readdirSync("page").filter((name) => name.endsWith(".ts"));
await build({ entryPoints: scripts.map((name) => `page/${name}`), outdir: "dist/page" });
