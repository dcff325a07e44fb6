// The packed archive in each toolchain, with no plugin and no configuration.

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import * as vite from "vite";

import { browser, serve } from "./browser.js";
import { node, project, tool, write } from "./project.js";

const IMPORT = 'import { Game, perft } from "bitply"; import { Chess } from "bitply/chess";';
const REQUIRE = 'const { Game, perft } = require("bitply"), { Chess } = require("bitply/chess");';
const USE = '`${new Game().move(new Chess().move("e4")).san} ${perft(2)}`';

test("Node, by import and by require", () => {
  write("use.mjs", `${IMPORT} console.log(${USE});`);
  write("use.cjs", `${REQUIRE} console.log(${USE});`);
  assert.deepEqual([node("use.mjs"), node("use.cjs")], ["e4 400\n", "e4 400\n"]);
});

test("esbuild, for a browser and for Node", () => {
  for (const [entry, platform] of [
    ["use.mjs", "browser"],
    ["use.mjs", "node"],
    ["use.cjs", "browser"],
  ]) {
    const options = { entryPoints: [entry], outfile: "bundle.cjs", bundle: true, platform };
    assert.deepEqual(buildSync({ absWorkingDir: project, ...options }).warnings, []);
    assert.equal(node("bundle.cjs"), "e4 400\n");
  }
});

test("a bundle has the kernel only if it imports perft", (context) => {
  const [all, rules, chess] = [
    'export * from "bitply";',
    'export { Game, readPgn } from "bitply";',
    'export { Chess } from "bitply/chess";',
  ].map((contents) => {
    const options = { bundle: true, minify: true, format: "esm", write: false };
    const [file] = buildSync({ stdin: { contents, resolveDir: project }, ...options }).outputFiles;
    return gzipSync(file.contents).length;
  });
  context.diagnostic(
    `gzipped bytes: ${all} in all, ${rules} for rules and PGN, ${chess} for Chess`,
  );
  assert.ok(Math.max(rules, chess) < all - 60_000);
});

test("Jest", () => {
  write("use.test.cjs", `${REQUIRE} test("loads", () => expect(${USE}).toBe("e4 400"));`);
  const report = tool("jest/bin/jest.js", "--json", "--testMatch", "**/use.test.cjs");
  assert.equal(JSON.parse(report).numPassedTests, 1);
});

test("TypeScript, strict, to each kind of module", () => {
  const source = `${IMPORT} import { readPgn, type State } from "bitply";
    const state: State = new Game(undefined, { white: "Ann" }).play("e4");
    export const dests: Map<string, string[]> = new Game(state.fen).dests();
    for (const record of readPgn("1. e4 *")) record.root.add("d4").comment = "new";
    // @ts-expect-error
    export const mistake = () => new Game().resign("red");
    console.log(${USE});`;
  for (const [file, module, output] of [
    ["typed.mts", "nodenext", "typed.mjs"],
    ["typed.cts", "node16", "typed.cjs"],
    ["typed.cts", "commonjs", "typed.cjs"],
  ]) {
    write(file, source);
    assert.equal(
      tool("typescript/bin/tsc", "--strict", "--target", "es2020", "--module", module, file),
      "",
    );
    assert.equal(node(output), "e4 400\n");
  }
});

test("a program for chess.js's types passes with ours", () => {
  const source = `import { Chess, Move, SQUARES, WHITE, validateFen } from "LIBRARY";
    import type { Color, Piece, PieceSymbol, Square } from "LIBRARY";
    const chess = new Chess(undefined, { skipValidation: true });
    const [square, color, type]: [Square, Color, PieceSymbol] = [SQUARES[0], WHITE, "q"];
    const piece: Piece | undefined = chess.get(square);
    const moves: Move[] = [...chess.moves({ square, verbose: true }), ...chess.history({ verbose: true })];
    const texts: string[] = [...chess.moves(), ...chess.moves({ piece: type }), ...chess.history()];
    const last: Move | null = chess.undo();
    export const all = [piece, texts, chess.put({ type, color }, square), last instanceof Move,
      chess.move(moves[0]).isCapture(), chess.board()[0][0]?.square, validateFen("").error];
    // @ts-expect-error
    chess.get("e9");`;
  const own = JSON.stringify(resolve("node_modules/chess.js/dist/types/chess.js"));
  write("theirs.cts", source.replaceAll('"LIBRARY"', own));
  write("ours.mts", source.replaceAll("LIBRARY", "bitply/chess"));
  const flags = ["--strict", "--noEmit", "--target", "es2020", "--module", "nodenext"];
  assert.equal(tool("typescript/bin/tsc", ...flags, "theirs.cts", "ours.mts"), "");
});

test("chessground's types take our squares", () => {
  const config = JSON.stringify(resolve("node_modules/chessground/dist/config.js"));
  write(
    "widget.mts",
    `import type { Config } from ${config}; import { Game } from "bitply";
    const game = new Game();
    const { from, to } = game.move("e4");
    const listed = game.moves({ verbose: true }).map((move) => ({ orig: move.from, dest: move.to }));
    export const config: Config = {
      lastMove: [from, to], selected: game.state().checkers[0], fen: game.fen(),
      movable: { dests: game.dests() }, drawable: { autoShapes: listed },
    };`,
  );
  const flags = ["--strict", "--noEmit", "--target", "es2020", "--module", "nodenext"];
  assert.equal(tool("typescript/bin/tsc", ...flags, "widget.mts"), "");
});

test("Vite, built and in its dev server, in a page and a worker", async () => {
  write(
    "index.html",
    '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>',
  );
  write("worker.js", `${IMPORT} onmessage = () => postMessage(${USE});`);
  write(
    "page.js",
    `${IMPORT} const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => document.body.append(${USE}, " and ", data);
    worker.postMessage(null);`,
  );
  const options = { root: project, logLevel: "error" };
  await vite.build(options);
  const server = await vite.createServer({ ...options, server: { host: "127.0.0.1" } });
  try {
    await server.listen();
    for (const address of [await serve(join(project, "dist")), server.resolvedUrls.local[0]]) {
      const page = await browser.newPage();
      await page.goto(address);
      await page.getByText("e4 400 and e4 400").waitFor();
      await page.close();
    }
  } finally {
    await server.close();
  }
});
