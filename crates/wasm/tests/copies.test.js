// A copy of an object is independent, or it throws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";

import lodash from "lodash";

import { Book, Game, GameRecord, Position, Setup, readPgn } from "./installed.js";

/** How to make each kind of object, and how to use it. */
const KINDS = [
  [() => new Position(), (position) => position.fen()],
  [() => new Game().position(), (position) => position.turn],
  [() => new Game(), (game) => game.pgn()],
  [() => new GameRecord().toGame(), (game) => game.state()],
  [() => new Setup(), (setup) => (setup.turn = "black")],
  [() => new Book(new Uint8Array()), (book) => book.moves("startpos")],
  [() => new GameRecord(), (record) => record.toString()],
  [() => new GameRecord().root, (node) => node.add("e4")],
  [() => readPgn("1. e4 *"), (games) => games.next()],
];
const blank = (object) => Object.create(Object.getPrototypeOf(object));
const COPIERS = [
  lodash.clone,
  lodash.cloneDeep,
  (object) => Object.assign(blank(object), object),
  (object) => Object.setPrototypeOf({ ...object }, Object.getPrototypeOf(object)),
  (object) => Object.defineProperties(blank(object), Object.getOwnPropertyDescriptors(object)),
];

test("a copy throws, and the original and its proxies go on", () => {
  for (const [make, use] of KINDS) {
    const original = make();
    for (const copy of COPIERS.map((copier) => copier(original))) {
      assert.throws(() => use(copy), { name: "BitplyError", code: "copied_object" });
      if (copy.free) assert.throws(() => copy.free(), { code: "copied_object" });
    }
    assert.throws(() => structuredClone(original), { name: "DataCloneError" });
    assert.throws(() => Object.assign(make(), original), TypeError);
    use(new Proxy(original, {}));
    use(Object.freeze(original));
  }
});

test("an object says that it was freed", () => {
  for (const [make, use] of KINDS.filter(([make]) => make().free)) {
    const object = make();
    object.free();
    object.free();
    make();
    assert.throws(() => use(object), { name: "BitplyError", code: "freed_object" });
  }
  const record = new GameRecord();
  const { root, tags } = record;
  record.free();
  for (const use of [() => root.children, () => record.tags, () => (tags.White = "Ann")]) {
    assert.throws(use, { code: "freed_object" });
  }
});

test("a copy of the tags is independent", () => {
  const [record] = readPgn('[White "Ann"] *');
  const { tags } = record;
  assert.deepEqual(structuredClone(tags), { White: "Ann" });
  assert.equal(inspect(tags), "{ White: 'Ann' }");
  for (const copier of [structuredClone, lodash.cloneDeep, (object) => ({ ...object })]) {
    const copy = Object.assign(copier(tags), { White: "Bo", Black: "Cy" });
    assert.equal(JSON.stringify([copy, tags]), '[{"White":"Bo","Black":"Cy"},{"White":"Ann"}]');
  }
  new Proxy(tags, {}).Black = "Di";
  assert.match(String(record), /White "Ann".*Black "Di"/s);
});

test("the classes keep their names, and can be extended", () => {
  class Match extends Game {}
  assert.equal(new Match().move("e4").san, "e4");
  assert.ok(Position.chess960(0).copy() instanceof Position);
  assert.equal(new Setup("startpos").toPosition().constructor.name, "Position");
});
