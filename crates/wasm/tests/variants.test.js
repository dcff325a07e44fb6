// The variants, through the installed package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Book, Game, GameRecord, Position, Setup, crowdOut, perft, readPgn } from "./installed.js";
import { node, write } from "./project.js";

const crazyhouse = { variant: "crazyhouse" };

test("each class takes a variant, and keeps it while it is packed", () => {
  const fen = "3Q~4/8/8/8/8/8/8/k3K3[NNp] w - - 0 1";
  const [position, game, setup] = [Position, Game, Setup].map(
    (Class) => new Class(fen, crazyhouse),
  );
  const record = new GameRecord(position);
  const checks = new Position("startpos moves e4 f6 Qh5", { variant: "threeCheck" });
  position.make("N@c2");
  record.root.add("N@c2");
  assert.equal(game.move("N@c2").drop, "knight");
  crowdOut();
  const after = "3Q~4/8/8/8/8/8/2N5/k3K3[Np] b - - 1 1";
  const fens = [position.fen(), game.state().fen, record.root.children[0].position().fen()];
  assert.deepEqual(fens, [after, after, after]);
  assert.deepEqual([record.variant, game.variant, setup.fen()], ["crazyhouse", "crazyhouse", fen]);
  assert.deepEqual(position.pocket("white"), game.state().pockets.white);
  assert.deepEqual([position.pocket("black").pawn, checks.checksLeft("white")], [1, 2]);
  position.unmake();
  assert.deepEqual([...position.dests().keys()], ["e1", "d8"]);
});

test("a variant's game is read, ended and counted", () => {
  const [record] = readPgn('[Variant "Atomic"] 1. Nf3 a6 2. Ne5 a5 3. Nxf7 1-0');
  const game = record.toGame();
  assert.deepEqual([game.state().status, game.position().winner], ["variant_end", "white"]);
  assert.ok(game.position().isVariantEnd());
  assert.equal(perft(5, "startpos", crazyhouse), 4888832n);
  assert.equal(perft(4, undefined, { variant: "horde" }), 23310n);
});

test("a wrong variant is refused", () => {
  const position = new Position(undefined, crazyhouse);
  assert.throws(() => new Game(undefined, { variant: "shogi" }), { code: "bad_argument" });
  assert.throws(() => new GameRecord(position, { variant: "horde" }), { code: "bad_argument" });
  assert.throws(() => new Book(new Uint8Array()).moves(position), { code: "unsupported_variant" });
});

test("the example in the page on variants runs", () => {
  write("variants.js", readFileSync("../../docs/variants.md", "utf8").match(/```js\n(.*?)```/s)[1]);
  assert.equal(node("variants.js"), "{ white: 2, black: 3 }\n23310n\n");
});
