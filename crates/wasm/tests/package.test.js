// Tests the packed archive, installed into a new project as a user would install it.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Chess } from "chess.js";

import { Book, Game, GameRecord, Position, Setup, perft, readPgn } from "./installed.js";
import { archive, node, project, write } from "./project.js";

test("the whole archive is within 340 KB", (context) => {
  const { size } = statSync(join(project, archive));
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 340_000);
});

test("the manifest for git URLs describes the same package", () => {
  const own = JSON.parse(readFileSync("package.json", "utf8"));
  const root = JSON.parse(
    readFileSync("../../package.json", "utf8").replaceAll("crates/wasm/", ""),
  );
  for (const field of [
    "name",
    "version",
    "type",
    "main",
    "module",
    "types",
    "exports",
    "sideEffects",
  ]) {
    assert.deepEqual(root[field], own[field]);
  }
  assert.deepEqual(root.files, [...own.files, "package.json"]);
});

test("the README's examples run", () => {
  const [first, widget, ...others] = readFileSync("README.md", "utf8").matchAll(
    /```js\n(.*?)```/gs,
  );
  write("example.js", first[1]);
  assert.equal(node("example.js"), "black path_blocked a7\n4865609n\n");
  write("dropped-in.js", others.pop()[1]);
  assert.equal(node("dropped-in.js"), "[ 'e4' ] 20\n");
  write("others.js", others.map((example) => example[1]).join(""));
  assert.match(node("others.js"), /1\. e4 c5 {Sharper} \(1\.\.\. e5\) \*\s+\[ 'no_king' \]/);
  const stub = `let config; const element = {};
    const Chessground = (_, first) => ((config = first), { set: (next) => console.log(next.turnColor) });`;
  const wiring = widget[1].replace(/^import.*chessground.*$/m, stub);
  write("widget.js", `${wiring}; config.movable.events.after("e2", "e4");`);
  assert.equal(node("widget.js"), "white\nblack\n");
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
      const pairs = [...game.dests()].flatMap(([from, targets]) => targets.map((to) => from + to));
      assert.deepEqual(new Set(pairs), new Set(state.legal.map((move) => move.from + move.to)));
      seed = (seed * 48271) % 2147483647;
      const { san, lan, from, to, promotion = "q" } = peer.move(moves[seed % moves.length]);
      position.make(lan);
      assert.equal(game.move({ from, to, promotion }).san, san);
      state = game.state();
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

test("a game ends on time, or by a claim with its move", () => {
  assert.equal(new Game("k7/8/8/8/8/8/8/KQ6 w").timeOut("white").winner, null);
  assert.equal(new Game("7k/6Q1/8/8/8/8/8/K7 b").timeOut("black").winner, null);
  assert.equal(new Game().timeOut("white").winner, "black");
  const game = new Game();
  "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1".split(" ").forEach((move) => game.move(move));
  assert.throws(() => game.claimDraw("e5"), { code: "no_draw_to_claim" });
  assert.equal(game.claimDraw({ from: "f6", to: "g8" }).status, "draw_claimed");
});

test("records are read, edited and written", () => {
  const text = '[White "Ann"] 1. e4! {[%eval #2] [%clk 0:01:02]} e5 *\n1. e5 *\n1. d4 *';
  const errors = [];
  const [record, last] = readPgn(text, { onError: (error) => errors.push(error.line) });
  assert.deepEqual([errors, last.mainLine()[0].san], [[2], "d4"]);
  assert.throws(() => [...readPgn(text)], { line: 2 });

  const [first] = record.root.children;
  assert.equal(record.root.add("e2e4"), first);
  assert.equal(first.parent, record.root);
  assert.deepEqual([first.nags, first.clock, first.evaluation], [[1], 62, { mate: 2 }]);
  first.comment = "a } 1. d4";
  first.add("c5").promote();
  const [, reply] = first.children;
  reply.remove();
  assert.throws(() => reply.move, { code: "removed_node" });
  record.tags.Annotator = 'x"]';
  delete record.tags.White;
  const [again] = readPgn(String(record));
  assert.deepEqual({ ...again.tags }, { Annotator: 'x"]' });
  assert.equal(again.root.children[0].comment, "a } 1. d4");
  assert.equal(again.toGame().state().history.at(-1).san, "c5");
});

test("a deep tree overflows no stack, and a game may go past a draw", () => {
  const record = new GameRecord();
  let node = record.root;
  for (let ply = 0; ply < 20_000; ply++) node = node.add(["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4]);
  assert.equal([...readPgn(String(record))][0].mainLine().length, 20_000);
  assert.equal(record.toGame().state().status, "seventy_five_moves");
  assert.equal(record.toGame({ automaticDraws: false }).state().status, "ongoing");
});

test("a setup lists its faults, and a book its moves", () => {
  const setup = new Setup("P7/8/8/8/8/8/8/K7 w");
  assert.deepEqual(
    setup.faults().map((fault) => fault.code),
    ["no_king", "pawn_on_back_rank"],
  );
  setup.put("a8", "r");
  setup.put("e8", "k");
  setup.castlingRooks = ["a8"];
  assert.equal(setup.toPosition().fen(), "r3k3/8/8/8/8/8/8/K7 w q - 0 1");
  const book = new Book(Buffer.from("463b96181691fc9c031c000700000000", "hex"));
  const [{ san, weight }] = book.moves(new Position());
  assert.deepEqual([san, weight, book.moves("kiwipete")], ["e4", 7, []]);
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
    ["bad_argument", () => new Game().move(null)],
    ["bad_argument", () => readPgn(7)],
    ["bad_argument", () => readPgn("", true)],
    ["bad_argument", () => new Setup().put("e1", "KK")],
    ["bad_argument", () => (new GameRecord().root.nags = [256])],
    ["bad_argument", () => (new GameRecord().tags.White = 7)],
    ["bad_tag", () => (new GameRecord().tags.FEN = "8/8")],
    ["bad_variation", () => new GameRecord().root.remove()],
    ["bad_book", () => new Book(new Uint8Array(17))],
    ["path_blocked", () => new GameRecord().root.add({ from: "a1", to: "a3" })],
    ["wrong_turn", () => new Game().play("e4", "black")],
  ]) {
    assert.throws(call, { name: "BitplyError", code });
  }
  assert.equal(position.legalMoveCount(), 20);
});
