// A start's moves are kept by every entry point.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Game, GameRecord, Position, crowdOut, readPgn } from "./installed.js";

const CASES = readFileSync("../../tests/cases/lines.jsonl", "utf8").trim().split("\n");

for (const { kind, text, variant, plies, status, claimable } of CASES.map((row) =>
  JSON.parse(row),
)) {
  test(`every entry point gives the same verdict: ${kind}`, () => {
    const [position, game, record] = [Position, Game, GameRecord].map(
      (Kind) => new Kind(text, { variant }),
    );
    const positions = [
      position,
      position.copy(),
      game.position(),
      record.root.end().position(),
      new GameRecord(position).root.end().position(),
      [...readPgn(game.pgn())][0].root.end().position(),
    ];
    const games = text.includes("--") ? [game] : [game, record.toGame()];
    crowdOut();
    for (const each of [...games, ...positions.map((start) => new Game(start))]) {
      const state = each.state();
      assert.deepEqual(
        [state.history.length, state.status, state.claimable],
        [plies, status, claimable],
      );
    }
  });
}
