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

import * as zstd from "@bokuweb/zstd-wasm";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** Each WebAssembly module's name, its crate, and the file in `js` that starts it. */
const MODULES = [
  { name: "bitply", crate: "bitply-wasm", source: "rules" },
  { name: "kernel", crate: "bitply-wasm-perft", source: "counting" },
];
/** `index` imports `perft`, which is a file of its own so that a bundler can leave it out. */
const ENTRIES = { index: "js/index.ts", chess: "js/chess/index.ts", perft: "js/perft.ts" };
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
const packages = MODULES.map(({ crate }) => `--package=${crate}`);
cargo("build", "--lib", ...packages, "--profile=wasm", `--target=${TARGET}`, "--config", flags);
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;

await zstd.init();

/** @type {(name: string, crate: string) => string} Binds a module, and returns it as compressed text. */
function bind(name, crate) {
  const module = join(targets, TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  cargo("run", "--package=bitply-wasm-bind", "--features=bind", module, name, "dist/bound");
  // The generated code starts one instance only, and another is needed after a trap.
  const bound = `dist/bound/${name}`;
  appendFileSync(`${bound}.js`, "export function forgetInstance() { wasm = undefined; }\n");
  appendFileSync(`${bound}.d.ts`, "export function forgetInstance(): void;\n");
  return Buffer.from(zstd.compress(readFileSync(`${bound}_bg.wasm`), 22)).toString("base64");
}

/** @type {(entry: string, options: import("esbuild").BuildOptions) => Promise<{ code: string, exports: string[] }>} */
async function bundle(entry, options) {
  /** @type {(bundler: import("esbuild").PluginBuild) => void} */
  const setup = (bundler) => {
    bundler.onResolve({ filter: /\/(bitply|kernel)\.js$/ }, ({ path }) => ({
      path: resolve("dist/bound", basename(path)),
    }));
    bundler.onResolve({ filter: /\/(rules|counting|perft)\.js$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    }));
  };
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    write: false,
    metafile: true,
    bundle: true,
    platform: "browser",
    target: "es2020",
    // Names stay, and lines stay short, so that a stack trace can still be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
    // For this target, defining a field would be a slow call in every constructor.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    // `js/memory.ts` frees every handle itself, so the generated finalizers would only cost time.
    define: { FinalizationRegistry: "undefined" },
    plugins: [{ name: "generated", setup }],
    ...options,
  });
  // Rollup indents the second line of a string that is split, which changes the string.
  const code = outputFiles[0].text.replaceAll(/\\./gs, (escape) => escape.replace("\\\n", ""));
  return { code, exports: Object.values(metafile.outputs)[0].exports };
}

// A file with neither import nor export is a module of both kinds. So `import` and `require` can share
// one copy of it. It hands over its exports in a global that is named after its contents.
for (const { name, crate, source } of MODULES) {
  const wasm = bind(name, crate);
  const { code } = await bundle(`js/${source}.ts`, { format: "iife", globalName: "shared" });
  const hash = createHash("sha256").update(wasm).update(code).digest("hex");
  const global = `globalThis[Symbol.for("bitply ${hash.slice(0, 16)}")]`;
  const body = `${TEXT_CODERS}\nconst WASM = "${wasm}";\n${code}${global} = shared;`;
  write(`dist/js/shared/${source}.js`, `(() => {\n${body}\n})();\n`);
  const { exports } = await bundle(`js/${source}.ts`, { format: "esm" });
  write(
    `dist/js/${source}.js`,
    `import "./shared/${source}.js";\nexport const { ${exports.join(", ")} } = ${global};\n`,
  );
  write(
    `dist/cjs/${source}.js`,
    `require("../js/shared/${source}.js");\nmodule.exports = ${global};\n`,
  );
}
write("dist/js/shared/package.json", COMMONJS);
for (const [name, entry] of Object.entries(ENTRIES)) {
  write(`dist/js/${name}.js`, (await bundle(entry, { format: "esm" })).code);
  write(`dist/cjs/${name}.js`, (await bundle(entry, { format: "cjs" })).code);
}
write("dist/cjs/package.json", COMMONJS);

const types = readFileSync("dist/bound/bitply.d.ts", "utf8");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
/** @type {(...names: string[]) => string} The declarations of some files, without their imports. */
const declared = (...names) =>
  names
    .map((name) => readFileSync(`dist/types/js/${name}.d.ts`, "utf8"))
    .join("")
    .replaceAll(/^(import .*|export .* from .*|export {};)\n/gm, "");
/** @type {(names: string) => string} */
const imported = (names) => `import type { ${names} } from "./bitply.js";\n`;
// The files of types are for what Rust defines, for records and perft, and for each entry.
write(`dist/cjs/bitply.d.ts`, publicTypes(types));
write(
  `dist/cjs/record.d.ts`,
  imported("BitplyError, Evaluation, Game, Move, MoveInput, Position, PositionOptions, Variant") +
    `${declared("reader", "record", "perft")}export {};\n`,
);
write(
  `dist/cjs/index.d.ts`,
  'export * from "./bitply.js";\n' +
    'export { GameRecord, perft, readPgn } from "./record.js";\n' +
    'export type { GameNode, PgnOptions } from "./record.js";\n',
);
write(
  `dist/cjs/chess.d.ts`,
  imported("BoardPiece, ListedMove, PieceLetter, Square") +
    declared("listed", "chess/board").replaceAll(/^export /gm, "") +
    declared("chess/constants", "chess/index"),
);
for (const entry of ["index", "chess"]) {
  write(`dist/js/${entry}.d.ts`, `export * from "../cjs/${entry}.js";\n`);
}

for (const file of ["../../LICENSE-MIT", "../../LICENSE-APACHE"]) {
  cpSync(file, join("dist", basename(file)));
}
cpSync("node_modules/fzstd/LICENSE", "dist/LICENSE-fzstd");
cpSync("page", "dist/page", { recursive: true, filter: (file) => !file.endsWith(".ts") });
const scripts = readdirSync("page").filter((name) => name.endsWith(".ts"));
await build({ entryPoints: scripts.map((name) => `page/${name}`), outdir: "dist/page" });
