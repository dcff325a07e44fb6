// Edits and conversions lose nothing of a record.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Book, GameRecord, Position, crowdOut, readPgn } from "./installed.js";

const read = (text) => readPgn(text).next().value;
const movetext = (record) => String(record).trim().split("\n\n").at(-1);
const addLine = (node, moves) => moves.split(" ").reduce((last, move) => last.add(move), node);

test("a game that is loaded, played on and saved keeps its tags and annotations", () => {
  const game = read('[Event "Cup"] [WhiteElo "2100"] 1. e4 {best} (1. d4 $1) e5 *').toGame();
  game.play("Nf3");
  assert.match(game.pgn(), /Event "Cup".*WhiteElo "2100"/s);
  assert.equal(movetext(game.pgn()), "1. e4 {best} (1. d4 $1) 1... e5 2. Nf3 *");
  const state = read('[Termination "Time forfeit"] 1. e4 1-0').toGame().state();
  assert.deepEqual([state.status, state.winner], ["timeout", "white"]);
});

test("the result and the tags follow the main line", () => {
  const record = read(`[Result "0-1"] [PlyCount "4"] [Termination "Time forfeit"]
    1. e4 f6 2. d4 e6 (2... g5 3. Qh5#) 0-1`);
  const { tags } = record;
  const mate = addLine(record.root, "e4 f6 d4 g5 Qh5");
  mate.promote();
  assert.deepEqual([record.result, { ...tags }], ["1-0", { Result: "1-0", PlyCount: "5" }]);
  mate.remove();
  const recorded = { Result: "0-1", PlyCount: "4", Termination: "Time forfeit" };
  assert.deepEqual([record.result, { ...tags }], ["0-1", recorded]);

  const built = new GameRecord();
  addLine(built.root, "f3 e5 g4 Qh4");
  assert.deepEqual([movetext(built), built.tags.Result], ["1. f3 e5 2. g4 Qh4# 0-1", "0-1"]);
  const resigned = read('[Result "1-0"] 1. e4 1-0');
  delete resigned.tags.Result;
  assert.deepEqual([resigned.result, String(resigned)], ["*", "1. e4 *\n\n"]);
});

test("edits leave each comment on its own move, at any depth", () => {
  const record = read("1. d4 d5 ({[%eval 0.6]} 1... f5) *");
  addLine(record.root, "d4 f5").promote();
  const [first] = read(String(record)).root.children;
  assert.deepEqual([first.evaluation, first.children[0].evaluation], [null, { centipawns: 60 }]);

  const other = read("1. c4 {A} (1. b3) {C} *");
  addLine(other.root, "c4 e5");
  assert.equal(movetext(other), "1. c4 {A} (1. b3) {C} 1... e5 *");

  const deep = new GameRecord();
  for (let ply = 0, node = deep.root; ply < 400; ply++) {
    node.add(ply % 2 ? "a6" : "a3");
    node = node.add(["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4]);
  }
  assert.equal(String(read(String(deep))), String(deep));
});

test("the tags of the start may change in any way that agrees with the game", () => {
  const lichess = read('[Site "x"] [Variant "Standard"] 1. e4 *');
  Object.assign(lichess.tags, { ...lichess.tags });
  assert.throws(() => (lichess.tags.Variant = "Chess960"), { code: "bad_tag" });
  delete lichess.tags.Variant;
  assert.equal(String(lichess), '[Site "x"]\n\n1. e4 *\n\n');

  const study = new GameRecord("kiwipete");
  Object.assign(study.tags, { ...study.tags });
  assert.throws(() => delete study.tags.FEN, TypeError);
  assert.throws(() => (study.tags["no name"] = "x"), { code: "bad_tag" });
  assert.match(String(study), /FEN "r3k2r/);
});

test("a tag is deleted and set again, and may have any name", () => {
  const record = read('[A "1"] [B "2"] [__proto__ "3"] *');
  delete record.tags.A;
  Object.assign(record.tags, { A: "4", b: "5", constructor: "6" });
  const entries = Object.entries(record.tags);
  assert.equal(entries.join(" "), "B,5 __proto__,3 A,4 constructor,6");
  assert.deepEqual(Object.entries(read(String(record)).tags), entries);
});

test("a bad game's error has its number, line and tags, however the reading is broken off", () => {
  const game = (index) =>
    `[White "${index} ${"😀".repeat(99)}"]\r\n1. ${index % 7 ? "e4" : "e5"} *\r\n`;
  const numbers = Array.from({ length: 150 }, (_, index) => index + 1);
  const seen = [];
  const onError = ({ gameNumber, line, tags }) => {
    assert.deepEqual([line, tags], [2 * gameNumber, { White: `${gameNumber} ${"😀".repeat(99)}` }]);
    seen.push(gameNumber);
  };
  const games = readPgn(numbers.map(game).join(""), { onError });
  for (let [record] = games; record; [record] = games) {
    assert.ok(record.tags.White.endsWith(` ${"😀".repeat(99)}`));
    seen.push(parseInt(record.tags.White));
  }
  assert.deepEqual(seen, numbers);

  const waiting = readPgn("1. e4 * 1. d4 *");
  waiting.next();
  crowdOut();
  assert.deepEqual([...waiting].map(movetext), ["1. d4 *"]);
});

test("the chess960 option turns a Position into one of Chess960, and never back", () => {
  assert.equal(new GameRecord(new Position(), { chess960: true }).tags.Variant, "Chess960");
  assert.equal(new GameRecord(Position.chess960(0), { chess960: false }).tags.Variant, "Chess960");
  assert.equal(new GameRecord(new Position()).tags.Variant, undefined);
});

test("an evaluation keeps its depth", () => {
  const [record] = readPgn("1. e4 {[%eval 250,5]} e5 {[%eval 0.30,22]} *");
  const [first, second] = record.root.mainline();
  assert.deepEqual(first.evaluation, { centipawns: 250, depth: 5 });
  const { evaluation } = second;
  second.evaluation = evaluation;
  first.evaluation = { mate: -2 };
  assert.deepEqual([first.comment, second.comment], ["[%eval #-2]", "[%eval 0.30,22]"]);
});

test("an edit that is taken back gives the recorded result back, after packing too", () => {
  const text = '[Result "0-1"]\n[Termination "Resigned"]\n[Round "1"]\n\n1. f3 e5 2. g4 0-1\n\n';
  const [record] = readPgn(text);
  const mate = record.root.end().add("Qh4");
  assert.equal(record.tags.Termination, undefined);
  crowdOut();
  mate.remove();
  assert.equal(String(record), text);
});

test("games that name no variant take the reader's", () => {
  const text = "1. e4 d5 2. exd5 Qxd5 3. P@e4 *";
  assert.throws(() => [...readPgn(text)], /variant: "crazyhouse"/);
  const [record] = readPgn(text, { variant: "crazyhouse" });
  crowdOut();
  assert.deepEqual([record.variant, record.mainLine().length], ["crazyhouse", 5]);
});

test("a book with a misplaced entry is read whole", () => {
  const entry = (key, move) => Buffer.from(`${key}${move}000100000000`, "hex");
  const [start, later] = ["463b96181691fc9c", "ffffffffffffffff"];
  const book = new Book(
    Buffer.concat([entry(start, "031c"), entry(later, "031c"), entry(start, "02db")]),
  );
  assert.deepEqual(
    book.moves("startpos").map((move) => move.san),
    ["e4", "d4"],
  );
});
