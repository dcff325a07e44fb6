// Races the built package against chess.js: each lists, makes and unmakes every move.

import { Chess } from "chess.js";

import { Position } from "./dist/js/index.js";

const ROUNDS = 5;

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
  const [own, theirs] = times.map((runs) => runs.sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(
    `| ${title} 3 | ${own.toFixed(0)} | ${theirs.toFixed(0)} | **${(theirs / own).toFixed(0)}x** |`,
  );
}
