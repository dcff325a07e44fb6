// Races the built package against chess.js: first each lists, makes and unmakes every move, and
// then each answers the queries that a page asks.

import { Chess } from "chess.js";

import { Game, Position } from "./dist/js/index.js";

const ROUNDS = 5;
const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[ROUNDS >> 1];

/** @type {(list: () => string[], make: (move: string) => unknown, unmake: () => unknown) => (depth: number) => number} */
const walker = (list, make, unmake) =>
  function walk(depth) {
    let nodes = 0;
    for (const move of list()) {
      make(move);
      nodes += depth > 1 ? walk(depth - 1) : 1;
      unmake();
    }
    return nodes;
  };

console.log("| Nanoseconds a move | bitply | chess.js | ratio |\n|---|--:|--:|--:|");
for (const [title, name] of [
  ["start", "startpos"],
  ["Kiwipete", "kiwipete"],
]) {
  const ours = new Position(name);
  const peer = new Chess(ours.fen());
  const walks = [
    walker(
      () => ours.legalMoves(),
      (move) => ours.make(move),
      () => ours.unmake(),
    ),
    walker(
      () => peer.moves(),
      (move) => peer.move(move),
      () => peer.undo(),
    ),
  ];
  const [counts, times] = [new Set(), walks.map(() => [])];
  for (let round = 0; round < ROUNDS; round++) {
    walks.forEach((walk, index) => {
      const started = performance.now();
      const nodes = walk(3);
      times[index].push(((performance.now() - started) * 1e6) / nodes);
      counts.add(nodes);
    });
  }
  if (counts.size !== 1) throw new Error(`the counts differ: ${[...counts]}`);
  const [own, theirs] = times.map(median);
  console.log(
    `| ${title} 3 | ${own.toFixed(0)} | ${theirs.toFixed(0)} | **${(theirs / own).toFixed(0)}x** |`,
  );
}

const played = new Game();
for (let ply = 0, seed = 1; ply < 100; ply++, seed = (seed * 48271) % 2147483647) {
  const moves = played
    .moves()
    .filter((move) => !move.endsWith("#"))
    .sort();
  played.move(moves[seed % moves.length]);
}
const line = played.state().history.map((move) => move.san);

/** The nanoseconds for one turn of a loop, run for 40 ms. Each library gets its own compiled loop. */
function timer(/** @type {Game | Chess} */ game, /** @type {string} */ body) {
  const source = `let kept; for (let i = 0; i < count; i++) { ${body} } return kept;`;
  const loop = new Function("game", "count", "squares", `${source} // ${game.constructor.name}`);
  const squares = ["e4", "d1", "g8", "b2"];
  return () => {
    for (let count = 16; ; count *= 2) {
      const started = performance.now();
      loop(game, count, squares);
      const taken = performance.now() - started;
      if (taken > 40) return (taken * 1e6) / count;
    }
  };
}

console.log("\n| Nanoseconds, at ply 100 | bitply | chess.js | ratio |\n|---|--:|--:|--:|");
const games = [new Game(), new Chess()];
for (const game of games) line.forEach((move) => game.move(move));
const square = played.moves({ verbose: true })[0].from;
for (const query of [
  "fen()",
  "turn()",
  "get(squares[i & 3])",
  "board()",
  "isGameOver()",
  "isDraw()",
  "moves()",
  `moves({ square: "${square}" })`,
  "moves({ verbose: true })",
]) {
  const timers = games.map((game) => timer(game, `kept = game.${query};`));
  const rounds = Array.from({ length: ROUNDS }, () => timers.map((run) => run()));
  const [own, theirs] = [0, 1].map((index) => median(rounds.map((times) => times[index])));
  console.log(
    `| \`${query}\` | ${own.toFixed(1)} | ${theirs.toFixed(1)} | **${(theirs / own).toFixed(1)}x** |`,
  );
}

// bitply keeps its answers until the game changes, so this row has the first call after each move.
const replays = [Game, Chess].map((Class) => () => {
  const started = performance.now();
  for (let round = 0; round < 20; round++) {
    const game = new Class();
    for (const move of line) {
      game.move(move);
      void [
        game.fen(),
        game.turn(),
        game.get("e4"),
        game.board(),
        game.isGameOver(),
        game.isDraw(),
      ];
    }
  }
  return ((performance.now() - started) * 1e6) / (20 * line.length);
});
const rounds = Array.from({ length: ROUNDS }, () => replays.map((run) => run()));
const [own, theirs] = [0, 1].map((index) => median(rounds.map((times) => times[index])));
console.log(
  `| a move, and then the first six | ${own.toFixed(0)} | ${theirs.toFixed(0)} | **${(theirs / own).toFixed(1)}x** |`,
);
