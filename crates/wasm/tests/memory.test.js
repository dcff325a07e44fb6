// Memory stays flat with no call to `free()`, and the objects that are kept stay as they were.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Book, Game, GameRecord, Position, Setup, crowdOut, readPgn } from "./installed.js";
import { node, write } from "./project.js";

const PRELUDE = `import assert from "node:assert/strict";
  import { Book, Game, GameRecord, Position, Setup, readPgn } from "bitply";
  const GAME = '[White "Ann"]\\n\\n1. e4 {a} e5 (1... c5) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *\\n\\n';`;

/** Runs a script with 24 MiB of WebAssembly memory, and a JavaScript heap of 32 MiB. */
function runConfined(script) {
  write("confined.js", PRELUDE + script);
  node("--wasm-max-mem-pages=384", "--max-old-space-size=32", "confined.js");
}

let seed = 1;
const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];

/** The outcome of a call, or the code of its refusal. */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    assert.equal(error.name, "BitplyError", error.stack);
    return error.code;
  }
}

test("loops that drop their objects run in flat memory", () => {
  runConfined(`
    let moves = 0;
    const kept = [];
    for (const record of readPgn(GAME.repeat(200_000))) {
      moves += record.mainLine().length;
      if (moves % 8000 === 0) kept.push(record.root.children[0]);
    }
    assert.equal(moves, 1_600_000);
    assert.deepEqual(kept.map((node) => node.comment), Array(200).fill("a"));`);
  runConfined(`
    const bytes = new Uint8Array(1 << 14);
    for (let round = 0; round < 3000; round++) {
      const [record] = readPgn(GAME);
      readPgn(GAME).next();
      record.tags.Round = String(round);
      for (let node = record.root; node; [node] = node.children) node.position().copy();
      record.root.add("d4").comment = "x".repeat(3000);
      record.toGame().play("O-O");
      new Game().position(), new Setup("kiwipete"), new Book(bytes), new GameRecord();
    }`);
});

test("a million nodes are added and removed in flat memory", () => {
  runConfined(`
    const { root } = new GameRecord();
    const first = root.add("e4");
    first.remove();
    for (let round = 0; round < 1_000_000; round++) root.add("e4").remove();
    root.add("e4");
    assert.throws(() => first.move, { code: "removed_node" });`);
});

test("running out of memory is refused, and loses nothing", () => {
  runConfined(`
    const [[record, ...rest], game, games] = [readPgn(GAME), new Game(), readPgn(GAME + "1. c4 *")];
    const added = record.root.add("d4");
    game.play("e4");
    games.next();
    const long = "Nf3 Nf6 Ng1 Ng8 ".repeat(50_000);
    for (const call of [
      () => new Book(new Uint8Array(32 << 20)),
      () => readPgn("1. e4 {" + "x".repeat(15 << 20) + "} *").next(),
      () => readPgn(long).next().value.root,
      () => readPgn(long).next().value.toGame({ automaticDraws: false }).state(),
      () => (added.comment = "x".repeat(15 << 20)),
    ]) {
      assert.throws(call, { name: "BitplyError", code: "out_of_memory" });
      assert.deepEqual([added.move.san, game.state().history.length, rest], ["d4", 1, []]);
    }
    assert.equal(games.next().value.mainLine()[0].san, "c4");

    const growing = new GameRecord();
    let [end, plies] = [growing.root, 0];
    assert.throws(() => {
      for (; ; plies++) end = end.add(["Nf3", "Nf6", "Ng1", "Ng8"][plies % 4]);
    }, { code: "out_of_memory" });
    assert.equal(String(growing).match(/N[fg]/g).length, plies);`);
});

test("a record that was packed is as it was, with the same nodes", () => {
  const comments = ["", "a", " {b} ", 'é\n[Event "x"]\n\n1. e4', "\0\r;%", "[%clk 0:01:00]"];
  const records = [
    ...readPgn(`{first} 1. e4 $1 {A} ({B} 1. d4 (1. c4)) {C} ({only}) e5 2. -- d5 ;a } b
      *  [Result "0-0"] [A "1"] [A "2"] 1. e4 *
      [Result "0-1"] [PlyCount "9"] [Termination "x won"] 1. e4 f6 2. d4 g5 3. Qh5# 1/2-1/2
      [Name "\\"q\\" \\\\"] [FEN "4k3/8/8/8/8/8/8/4K3 w KQ - 0 9"] *  *`),
    ...readPgn("1. Sf3 (1. Ke5) *", { pieces: "KDTLS", lenient: true }),
    new GameRecord("kiwipete"),
    new GameRecord("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"),
    new GameRecord("1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq - 0 1", { chess960: true }),
  ];
  const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];
  const describe = (record) => [
    [String(record), record.result, record.warnings, Object.entries(record.tags)],
    nodesOf(record.root).map((node) => [
      [node, node.move, node.comment, node.startingComment, node.nags, node.position().fen()],
    ]),
  ];
  const removed = [];
  for (let round = 0; round < 8; round++) {
    const before = records.map(describe);
    crowdOut();
    assert.deepEqual(records.map(describe), before);
    for (const node of removed) assert.throws(() => node.move, { code: "removed_node" });
    for (const { root } of records) {
      const moves = pick(nodesOf(root)).position().legalMoves();
      for (const move of moves) attempt(() => pick(nodesOf(root)).add(move));
      for (const move of root.position().legalMoves()) root.add(move);
      if (round > 3) pick(nodesOf(root)).comment = pick(comments);
      pick(nodesOf(root)).nags = [round];
      pick(nodesOf(root)).promote();
      removed.push(pick(nodesOf(root).slice(1)));
      removed.at(-1).remove();
    }
  }
});

test("a game that was packed goes on like one that was not", () => {
  const loaded = (text) => () => readPgn(text).next().value.toGame();
  const starts = [
    () => new Game("kiwipete", { white: "Änn" }),
    () => new Game("k7/8/8/8/8/8/8/KQ6 w - - 100 80"),
    () => new Game("kq6/8/8/8/8/8/8/K7 w - - 149 80", { automaticDraws: false }),
    () => new Game("1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq", { chess960: true }),
    loaded('[Termination "Time forfeit"] 1. e4 {A} (1. d4) e5 {B} 1-0'),
    loaded('[White "Ann"] 1. f3 e5 2. g4 Qh4# {C} 0-1'),
  ];
  const play = (game, choice) => game.play(game.state().legal.at(-choice)?.uci ?? "e4");
  const undo = (game) => game.undo();
  const steps = [play, play, undo, undo, (game) => game.redo(), (game) => game.claimDraw()];
  steps.push((game) => game.agreeDraw());
  for (const side of ["white", "black"]) {
    steps.push(
      (game) => game.resign(side),
      (game) => game.timeOut(side),
    );
  }
  const scripts = [...starts, ...starts, ...starts].map((start) => ({
    start,
    steps: Array.from({ length: 20 }, () => [pick(steps), pick([1, 2, 3])]),
  }));
  const take = (game, [step, choice]) => [
    attempt(() => step(game, choice)),
    game.state(),
    game.pgn(),
  ];
  const expected = scripts.map(({ start, steps }) => {
    const game = start();
    return steps.map((step) => take(game, step));
  });
  const games = scripts.map(({ start }) => start());
  for (let round = 0; round < 20; round++) {
    crowdOut();
    scripts.forEach(({ steps }, index) => {
      assert.deepEqual(take(games[index], steps[round]), expected[index][round]);
    });
  }
});

test("positions, setups and books that were packed are as they were", () => {
  const position = new Position("kiwipete");
  const fens = ["O-O", "0000", "a4", "bxa3", "d6", "hxg2", "dxe7", "gxf1=N"].map((move) => {
    const fen = position.fen();
    position.make(move);
    return fen;
  });
  const fields = { turn: "black", castlingRooks: ["c3"], enPassant: "a1", halfmoveClock: 4e9 };
  const setup = Object.assign(new Setup("P7/8/8/8/8/8/8/K7 w", { chess960: true }), fields);
  const entries = ["0000000000000001", "463b96181691fc9c", "463b96181691fc9c", "f".repeat(16)];
  const bytes = Buffer.from(
    entries.map((key, index) => `${key}031c000${index}00000000`).join(""),
    "hex",
  );
  const book = new Book(bytes);
  bytes.fill(0);
  const [svg, faults] = [position.svg(), setup.faults()];
  crowdOut();
  assert.deepEqual([position.svg(), setup.faults(), setup.chess960], [svg, faults, true]);
  for (const [name, value] of Object.entries(fields)) assert.deepEqual(setup[name], value);
  assert.deepEqual(
    book.moves("startpos").map(({ weight }) => weight),
    [1, 2],
  );
  for (const fen of fens.reverse()) {
    position.unmake();
    assert.equal(position.fen(), fen);
  }
});

test("large records that are used in turn are not unpacked for each call", () => {
  write(
    "turns.js",
    `${PRELUDE}
    const { RecordHandle } = (await import("./node_modules/bitply/dist/js/rules.js")).bound;
    const { unpack } = RecordHandle;
    let unpacked = 0;
    RecordHandle.unpack = (packed) => (unpacked++, unpack(packed));
    const text = ("Nf3 Nf6 Ng1 Ng8 ".repeat(1000) + "*\\n").repeat(16);
    let nodes = [...readPgn(text)].map((record) => record.root);
    for (let ply = 0; ply < 100; ply++) nodes = nodes.map((node) => (node.position(), node.children[0]));
    assert.ok(unpacked > 0 && unpacked <= 32, String(unpacked));`,
  );
  node("turns.js");
});
