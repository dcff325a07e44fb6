// `bitply/chess` beside the chess.js package.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as peer from "chess.js";
import lodash from "lodash";

import { Position, crowdOut, dropIn, readPgn } from "./installed.js";

const { Chess } = dropIn;
let seed = 7;
const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
const square = () => pick(peer.SQUARES);
const side = () => pick(["w", "b"]);
const STARTS = ["startpos", "kiwipete", "position3", "position4", "position5"]
  .map((name) => new Position(name).fen())
  .concat("4k3/8/8/8/8/8/3B4/4K2R b K - 92 60", "k7/8/8/8/8/8/R7/KQ6 w - - 0 1");

/** What a call returns, as plain data, or the message that it throws. */
function outcome(chess, [name, ...args]) {
  try {
    return JSON.stringify(chess[name](...args), (_, value) =>
      lodash.isObject(value) && !Array.isArray(value) ? Object.entries(value).sort() : value,
    );
  } catch (error) {
    return `throws ${error.message}`;
  }
}

function expectSame(games, call) {
  const [ours, theirs] = games.map((chess) => outcome(chess, call));
  assert.equal(ours, theirs, `${JSON.stringify(call)} in ${games[1].fen()}`);
}

const QUERIES = [
  ..."fen turn board ascii moves history moveNumber getHeaders header getComment getComments pgn"
    .concat(" isCheck inCheck isCheckmate isStalemate isInsufficientMaterial isGameOver")
    .concat(" isDrawByFiftyMoves isThreefoldRepetition")
    .split(" ")
    .map((name) => () => [name]),
  () => ["fen", { forceEnpassantSquare: true }],
  () => ["get", square()],
  () => ["squareColor", pick([square(), "i9"])],
  () => ["findPiece", { type: pick("pnbrqk"), color: side() }],
  () => ["attackers", square(), pick(["w", "b", undefined])],
  () => ["isAttacked", square(), side()],
  () => ["getCastlingRights", side()],
  () => ["moves", { piece: pick("pnbrqk"), verbose: pick([true, false]) }],
  () => ["moves", { square: square(), verbose: true }],
  () => ["history", { verbose: true }],
  () => ["perft", pick([1, 2])],
];

test("it exports what chess.js does, and has its methods", () => {
  // Node adds these to what it imports from CommonJS.
  const named = lodash.omit({ ...peer }, "default", "module.exports");
  assert.deepEqual(Object.keys(dropIn), Object.keys(named));
  for (const [name, value] of Object.entries(named)) {
    if (typeof value !== "function") assert.deepEqual(dropIn[name], value);
  }
  for (const Class of ["Chess", "Move"]) {
    for (const name of Object.getOwnPropertyNames(peer[Class].prototype)) {
      assert.ok(name.startsWith("_") || name in dropIn[Class].prototype, name);
    }
  }
  const [ours, theirs] = [dropIn, peer].map(({ xoroshiro128 }) => xoroshiro128(7n ** 40n));
  assert.deepEqual([ours(), ours()], [theirs(), theirs()]);
});

test("seeded random calls do the same in both", () => {
  for (const fen of [...STARTS, ...STARTS]) {
    const games = [new Chess(fen), new peer.Chess(fen)];
    for (let step = 0; step < 150; step++) {
      const { san, lan, from, to, promotion } = pick(games[1].moves({ verbose: true })) ?? {};
      const moves = san ? [san, san, lan, { from, to, promotion }, { from, to }] : [];
      const change = pick([
        ...[...moves, ...moves].map((move) => ["move", move]),
        ["move", lan ?? "e4", { strict: true }],
        ["move", { from: square(), to: square() }],
        ["undo"],
        ["undo"],
        ["setComment", pick(["Sharp", "a {b} c", ""])],
        [pick(["removeComment", "removeComment", "removeComments"])],
        ["setHeader", pick(["White", "ECO", "Board", "Own"]), pick(["Ann", "B12"])],
        ["removeHeader", pick(["White", "ECO", "Own", "Other"])],
        ["loadPgn", games[1].pgn()],
      ]);
      expectSame(games, change);
      for (let count = 0; count < 4; count++) expectSame(games, pick(QUERIES)());
      if (step === 75) crowdOut();
    }
    expectSame(games, ["removeComments"]);
    for (const maxWidth of [1, 20, 70]) expectSame(games, ["pgn", { maxWidth, newline: "<br>" }]);
  }
});

test("an edited board plays the same in both, with or without kings", () => {
  let kingless = 0;
  for (let round = 0; round < 60; round++) {
    const games = [new Chess(), new peer.Chess()];
    if (round % 3) expectSame(games, ["clear"]);
    for (let count = 0; count < 8; count++) {
      const piece = { type: pick("pnbrqkk"), color: side() };
      const place = piece.type === "p" ? pick(peer.SQUARES.slice(8, 56)) : square();
      expectSame(
        games,
        pick([
          ["put", piece, place],
          ["put", piece, place],
          ["remove", place],
        ]),
      );
    }
    for (const color of "wb") expectSame(games, ["setCastlingRights", color, { k: round % 2 > 0 }]);
    kingless += Number(games[1].findPiece({ type: "k", color: "w" }).length === 0);
    for (let ply = 0; ply < 6; ply++) {
      for (const name of ["fen", "isCheck", "isCheckmate", "getHeaders"]) expectSame(games, [name]);
      // chess.js loses track of a king that is captured.
      const moves = games[1].moves({ verbose: true });
      if (moves.length === 0 || moves.some((move) => move.captured === "k")) break;
      expectSame(games, ["moves"]);
      expectSame(games, ["move", pick(moves).san]);
    }
  }
  assert.ok(kingless > 10);
});

test("a FEN with one slip is refused by both, or by neither", () => {
  const verdicts = new Set();
  for (const fen of STARTS) {
    for (let place = 0; place < fen.lastIndexOf(" ", fen.length - 4); place++) {
      const text = fen.slice(0, place) + pick([..."Kkp18/ wx", ""]) + fen.slice(place + 1);
      const { ok } = peer.validateFen(text);
      assert.equal(dropIn.validateFen(text).ok, ok, text);
      verdicts.add(ok);
    }
  }
  assert.equal(verdicts.size, 2);
});

test("a game that was loaded with its result can be undone and played on", () => {
  const chess = new Chess();
  chess.loadPgn("1. e4 e5 1-0");
  assert.deepEqual(
    [chess.isGameOver(), chess.undo().san, chess.move("c5").san],
    [false, "e5", "c5"],
  );
  assert.throws(() => chess.loadPgn("1. e4 *\n\n1. d4 *"), /line 3: a second game/);
  assert.throws(() => chess.loadPgn('[Variant "Atomic"] 1. e4 *'), { code: "unsupported_variant" });
  assert.throws(() => chess.loadPgn("1. e2-e4 *", { strict: true }), /write it as e4/);
  assert.throws(() => chess.move("Ra3"), { message: "Invalid move: Ra3", code: "path_blocked" });
  assert.deepEqual(chess.history(), ["e4", "c5"]);
});

test("undo takes back an edit with the move before it, and a pass ends a repetition", () => {
  const chess = new Chess();
  for (const move of "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")) chess.move(move);
  chess.move("e4");
  chess.remove("a8");
  assert.deepEqual([chess.undo().san, chess.get("a8").type], ["e4", "r"]);
  assert.ok(chess.isThreefoldRepetition() && chess.isDraw());
  assert.ok(chess.setTurn("b") && chess.setTurn("w") && !chess.isDraw());
});

test("a copy is independent, and a proxy is the game itself", () => {
  const chess = new Chess();
  chess.move("e4");
  const copy = lodash.cloneDeep(chess);
  copy.move("c5");
  const watch = (target) =>
    new Proxy(target, {
      get: (own, key) => (lodash.isPlainObject(own[key]) ? watch(own[key]) : own[key]),
    });
  watch(chess).move("e5");
  chess.history({ verbose: true })[0].san = "changed";
  assert.deepEqual([chess.history(), chess.get("e5").type], [["e4", "e5"], "p"]);
  assert.deepEqual([copy.history(), copy.get("e5")], [["e4", "c5"], undefined]);
});

test("tags and comments stay text", () => {
  const chess = new Chess();
  chess.loadPgn("1. e4 ; a } 1... e5 {");
  chess.header("White", 'A"]\n1. d4', 'B"] [X', "c", "Result", "e5");
  const [record, ...others] = readPgn(chess.pgn());
  assert.deepEqual([record.tags.White, record.mainLine().length, others], ['A"] 1. d4', 1, []]);
});
