// Tests the packed archive, installed into a new project as a user would install it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Chess } from "chess.js";

const project = mkdtempSync(join(tmpdir(), "bitply-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, words, cwd = project) =>
  execFileSync(program, words, { cwd, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);

const archive = run("npm", ["pack", "--silent", "--pack-destination", project], ".").trim();
write("package.json", '{"type":"module"}');
run("npm", ["install", "--silent", "--offline", "--no-audit", `./${archive}`]);
write("index.js", 'export * from "bitply";');
const { Game, Position, perft } = await import(pathToFileURL(join(project, "index.js")));

test("the whole archive is within 200 KB", (context) => {
  const { size } = statSync(join(project, archive));
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 200_000);
});

test("the README's example runs", () => {
  write("example.js", readFileSync("README.md", "utf8").match(/```js\n(.*?)```/s)[1]);
  assert.equal(run(process.execPath, ["example.js"]), "black path_blocked a7\n4865609n\n");
});

test("the types fit a user's strict project, and catch a mistake", () => {
  write(
    "use.ts",
    `import { Game, perft, type State } from "bitply";
    const state: State = new Game(undefined, { white: "Ann" }).play("e4");
    export const nodes: bigint = perft(1, state.fen);
    // @ts-expect-error
    new Game().resign("red");`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "use.ts"];
  assert.equal(run(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags]), "");
});

test("perft counts as BigInt", () => {
  assert.equal(perft(4, "kiwipete"), 4_085_603n);
  assert.equal(perft(1, "1k6/8/8/8/8/8/8/RK6 w Q", { chess960: true }), 12n);
});

test("seeded random games agree with chess.js", () => {
  let seed = 1;
  for (let round = 0; round < 10; round++) {
    const [position, game, peer] = [new Position(), new Game(), new Chess()];
    let state = game.state();
    while (!peer.isGameOver()) {
      const moves = peer.moves().sort();
      assert.deepEqual(
        position
          .legalMoves()
          .map((move) => position.san(move))
          .sort(),
        moves,
      );
      assert.deepEqual(state.legal.map((move) => move.san).sort(), moves);
      seed = (seed * 48271) % 2147483647;
      const { san, lan } = peer.move(moves[seed % moves.length]);
      position.make(lan);
      state = game.play(san);
      assert.deepEqual([position.fen(), state.fen], [peer.fen(), peer.fen()]);
    }
    assert.equal(state.status === "checkmate", peer.isCheckmate());
    state.history.forEach(() => position.unmake());
    assert.equal(position.fen(), new Position().fen());
  }
});

test("a game is resigned, undone and written", () => {
  const game = new Game(null, { white: 'A "B"' });
  game.play("e4", "white");
  assert.equal(game.resign("black").winner, "white");
  assert.match(game.pgn(), /White "A \\"B\\"".*1\. e4 1-0/s);
  assert.deepEqual([game.undo().status, game.agreeDraw().status], ["ongoing", "draw_agreed"]);
});

test("whatever is passed, a refusal has a code and the module goes on", () => {
  const position = new Position();
  for (const [code, call] of [
    ["bad_fen", () => new Position("8/8")],
    ["bad_argument", () => new Position(7)],
    ["bad_argument", () => new Game("startpos", true)],
    ["bad_argument", () => position.make({ from: "e2" })],
    ["bad_argument", () => position.pieceAt("e9")],
    ["bad_argument", () => Position.chess960(960)],
    ["bad_argument", () => perft(-1)],
    ["bad_argument", () => perft(1.5)],
    ["too_deep", () => perft(65)],
    ["bad_notation", () => position.make("\ud800")],
    ["nothing_to_undo", () => position.unmake()],
    ["wrong_turn", () => new Game().play("e4", "black")],
  ]) {
    assert.throws(call, { name: "BitplyError", code });
  }
  assert.equal(position.legalMoveCount(), 20);
});
