// The calls that `Game` shares with chess.js.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Chess } from "chess.js";

import { Game, Position, readPgn } from "./installed.js";

const TESTS = "isCapture isPromotion isEnPassant isKingsideCastle isQueensideCastle isBigPawn";

/** The same value for the same thing in either library. */
function plain(value) {
  if (value?.isCapture) {
    const fields = JSON.parse(JSON.stringify(value));
    return { ...fields, tests: TESTS.split(" ").map((name) => value[name]()) };
  }
  return value;
}

const sorted = (list) => list.map(plain).sort((a, b) => ((a.san ?? a) < (b.san ?? b) ? -1 : 1));

test("the queries agree with chess.js through seeded random games", () => {
  let seed = 5;
  const flags = new Set();
  for (const start of ["startpos", "kiwipete", "position4", "kiwipete", "position3", "position5"]) {
    const game = new Game(start);
    const peer = new Chess(game.fen());
    for (let ply = 0; ; ply++) {
      for (const query of ["fen", "turn", "board", "isGameOver", "isDraw"]) {
        assert.deepEqual(game[query](), peer[query]());
      }
      assert.deepEqual(new Position(game.fen()).board(), peer.board());
      if (peer.isGameOver()) break;
      seed = (seed * 48271) % 2147483647;
      const square = "abcdefgh"[seed % 8] + (1 + (ply % 8));
      assert.deepEqual(game.get(square), peer.get(square));
      // chess.js disambiguates only among the moves that it returns, so its SAN here can be ambiguous.
      const fromSquare = peer.moves({ square, verbose: true });
      const all = peer.moves();
      const own = game.moves({ square, verbose: true });
      assert.deepEqual(
        own.map((move) => move.lan).sort(),
        fromSquare.map((move) => move.lan).sort(),
      );
      assert.ok(game.moves({ square }).every((san) => all.includes(san)));
      for (const options of [{ piece: "pnbrqk"[ply % 6] }, { verbose: ply < 80 }]) {
        assert.deepEqual(sorted(game.moves(options)), sorted(peer.moves(options)));
      }
      const moves = game.moves({ verbose: true });
      if (ply < 80) moves.forEach((move) => flags.add(move.flags));
      const move = moves[seed % moves.length];
      assert.equal(game.move(move).san, peer.move(move).san);
    }
  }
  for (const flag of ["n", "b", "c", "e", "k", "q", "np", "cp"]) assert.ok(flags.has(flag), flag);
});

test("the answers follow each change of the game", () => {
  const game = new Game();
  const answers = () => [game.turn(), game.get("e4")?.type, game.isGameOver(), game.isDraw()];
  for (const [change, expected] of [
    [() => {}, ["w", undefined, false, false]],
    [() => game.play("e4", "w"), ["b", "p", false, false]],
    [() => game.resign(game.turn()), ["b", "p", true, false]],
    [() => [game.undo(), game.undo()], ["w", undefined, false, false]],
    [() => [game.redo(), game.agreeDraw()], ["b", "p", true, true]],
  ]) {
    change();
    assert.deepEqual(answers(), expected);
  }
  assert.deepEqual(
    [game.get("e9"), game.get(null), game.moves({ square: "x" })],
    [undefined, undefined, []],
  );
  game.free();
  assert.throws(() => game.turn(), { code: "freed_object" });
});

test("a listed drop or Chess960 castling can be played", () => {
  for (const game of [
    new Game("4k3/8/8/8/8/8/8/4K3[N] w", { variant: "crazyhouse" }),
    new Game("1k6/8/8/8/8/8/8/RK6 w Q", { chess960: true }),
  ]) {
    for (const move of game.moves({ verbose: true })) {
      assert.deepEqual([game.move(move).uci, game.fen()], [move.lan, move.after]);
      game.undo();
    }
  }
});

test("a tree is walked and annotated", () => {
  const [record] = readPgn("1. e4 {Good} e5 2. Nf3 *");
  const [first, , last] = record.root.mainline();
  assert.equal(record.root.end(), last);
  [first.clock, first.evaluation] = [61.5, { centipawns: -5 }];
  const line = first.addVariation("e5");
  line.startingComment = "Or";
  line.addVariation("f4").promoteToMain();
  const text = "1. e4 {[%eval -0.05] [%clk 0:01:01.5] Good} 1... e5 ({Or} 1... e5 2. f4) 2. Nf3 *";
  assert.equal(String(record).trim().replace("\n", " "), text);
  [first.clock, first.evaluation] = [null, null];
  line.promoteToMain();
  assert.deepEqual([first.comment, record.root.end().move.san], ["Good", "f4"]);
  assert.throws(() => (first.startingComment = "No"), { code: "bad_comment" });
  for (const bad of [{}, 5, { mate: 1.5 }, { mate: 1, centipawns: 1 }]) {
    assert.throws(() => (first.evaluation = bad), { code: "bad_argument" });
  }
  assert.throws(() => (first.clock = -1), { code: "bad_argument" });
});
