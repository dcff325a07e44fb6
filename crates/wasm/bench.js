// Races the built package against chessops and chess.js. `compare` runs this with the paths of PGN
// files, and puts what it prints into the manual.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { Chess as ChessJs } from "chess.js";
import { Chess as Chessops, fen as chessopsFen, pgn as chessopsPgn, san } from "chessops";

import { Chess } from "./dist/js/chess.js";
import { Position, readPgn } from "./dist/js/index.js";

const ROUNDS = 9;
const PROMOTIONS = ["queen", "rook", "bishop", "knight"];

/** @type {(title: string, entrants: (() => number)[]) => void} Each entrant returns its number of steps. */
function race(title, entrants) {
  const steps = new Set(entrants.map((run) => run()));
  if (steps.size !== 1) throw new Error(`the counts differ: ${[...steps]}`);
  const rounds = Array.from({ length: ROUNDS }, () =>
    entrants.map((run) => {
      const started = performance.now();
      let done = 0;
      while (performance.now() - started < 60) done += run();
      return ((performance.now() - started) * 1e6) / done;
    }),
  );
  const median = (index) => rounds.map((times) => times[index]).sort((a, b) => a - b)[ROUNDS >> 1];
  const [ours, theirs] = [median(0), median(1)];
  const ratio = (theirs / ours).toFixed(1);
  console.log(`| ${title} | ${ours.toFixed(0)} | ${theirs.toFixed(0)} | **${ratio}x** |`);
}

function walkPosition(position, depth) {
  let nodes = 0;
  for (const move of position.legalMoves()) {
    position.make(move);
    nodes += depth > 1 ? walkPosition(position, depth - 1) : 1;
    position.unmake();
  }
  return nodes;
}

/** It has no unmake, so each move is made on a copy. */
function walkChessops(position, depth) {
  let nodes = 0;
  for (const [from, targets] of position.allDests()) {
    const isPawn = position.board.pawn.has(from);
    for (const to of targets) {
      for (const promotion of isPawn && (to < 8 || to > 55) ? PROMOTIONS : [undefined]) {
        const child = position.clone();
        child.play({ from, to, promotion });
        nodes += depth > 1 ? walkChessops(child, depth - 1) : 1;
      }
    }
  }
  return nodes;
}

function walkChess(chess, depth) {
  let nodes = 0;
  for (const move of chess.moves()) {
    chess.move(move);
    nodes += depth > 1 ? walkChess(chess, depth - 1) : 1;
    chess.undo();
  }
  return nodes;
}

function replayChessops(text) {
  let games = 0;
  for (const game of chessopsPgn.parsePgn(text)) {
    const position = chessopsPgn.startingPosition(game.headers).unwrap();
    for (const node of game.moves.mainline()) position.play(san.parseSan(position, node.san));
    games++;
  }
  return games;
}

const versioned = (name) =>
  `${name} ${JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version}`;

const ROOTS = Object.entries({
  start: "startpos",
  Kiwipete: "kiwipete",
  "position 6": "position6",
}).map(([title, name]) => [title, new Position(name).fen()]);
console.log(`On Node ${process.versions.node}, the fastest peer is ${versioned("chessops")}. The perft makes every move, which chessops does on a copy of the position.
The PGN rows read and replay the first 500 games of each file.

| Nanoseconds | bitply | chessops | ratio |
|---|--:|--:|--:|`);
for (const [name, fen] of ROOTS) {
  const ours = new Position(fen);
  const peer = Chessops.fromSetup(chessopsFen.parseFen(fen).unwrap()).unwrap();
  race(`a move of a perft, ${name}`, [() => walkPosition(ours, 3), () => walkChessops(peer, 3)]);
}
for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "latin1").split("[Event ", 501).join("[Event ");
  const ours = () => Array.from(readPgn(text), (record) => record.tags.White).length;
  race(`a game of ${basename(path)}`, [ours, () => replayChessops(text)]);
}

// 100 plies of a seeded random game.
const played = new ChessJs();
for (let ply = 0, seed = 1; ply < 100; ply++, seed = (seed * 48271) % 2147483647) {
  const moves = played.moves().filter((move) => !move.endsWith("#"));
  played.move(moves[seed % moves.length]);
}
const [line, pgn] = [played.history(), played.pgn()];
const fens = played.history({ verbose: true }).map((move) => move.after);

console.log(`
\`bitply/chess\` has the API of ${versioned("chess.js")}, so both run the same code.

| Nanoseconds | \`bitply/chess\` | chess.js | ratio |
|---|--:|--:|--:|`);
/** @type {(title: string, work: (Class: typeof Chess) => number) => void} */
const compare = (title, work) =>
  race(title, [() => work(Chess), () => work(/** @type {never} */ (ChessJs))]);
compare("a move of a perft", (Class) => walkChess(new Class(), 2));
// bitply keeps its answers until the position changes, so each is asked of a new position.
for (const [title, ask] of Object.entries({
  "`new Chess(fen)`": () => {},
  "the same, and `moves()`": (chess) => chess.moves(),
  "the same, and `moves({ verbose: true })`": (chess) => chess.moves({ verbose: true }),
  "the same, and `board()`": (chess) => chess.board(),
  "the same, and `isGameOver()`": (chess) => chess.isGameOver(),
})) {
  compare(title, (Class) => fens.map((fen) => ask(new Class(fen))).length);
}
compare("`move(san)`", (Class) => {
  const chess = new Class();
  return line.map((move) => chess.move(move)).length;
});
compare("`loadPgn` and `pgn()`, for each move", (Class) => {
  const chess = new Class();
  chess.loadPgn(pgn);
  return chess.pgn() === pgn ? line.length : NaN;
});
