// A new project, with the packed archive installed as a user would install it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const project = mkdtempSync(join(tmpdir(), "bitply-"));
after(() => rmSync(project, { recursive: true }));

export const run = (program, words, cwd = project) =>
  execFileSync(program, words, { cwd, encoding: "utf8" });
export const node = (...words) => run(process.execPath, words);
export const tool = (path, ...words) => node(resolve("node_modules", path), ...words);
export const write = (name, text) => writeFileSync(join(project, name), text);

const flags = ["--silent", "--ignore-scripts", "--pack-destination", project];
export const archive = run("npm", ["pack", ...flags], ".").trim();
write("package.json", '{"type":"module"}');
run("npm", ["install", "--silent", "--offline", "--no-audit", `./${archive}`]);
