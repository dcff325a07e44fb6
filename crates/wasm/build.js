// Builds the package into dist/js, and the page into dist/page.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
/** @type {(command: string, ...words: string[]) => string} */
const cargo = (command, ...words) => run("cargo", command, "--locked", ...words);

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });

cargo("build", "--lib", "--profile=wasm", `--target=${TARGET}`);
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
const module = join(targets, TARGET, "wasm", "bitply_wasm.wasm");
cargo("run", "--package=bitply-wasm-bind", "--features=bind", module, "dist/js");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });

for (const file of ["../../LICENSE-MIT", "../../LICENSE-APACHE"]) {
  cpSync(file, join("dist", basename(file)));
}
cpSync("page", "dist/page", { recursive: true, filter: (file) => !file.endsWith(".ts") });
