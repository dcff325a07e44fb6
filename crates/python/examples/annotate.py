"""Marks the mistakes in a PGN file, and adds the engine's better line to each.

python annotate.py games.pgn --engine stockfish --depth 16 > annotated.pgn
"""

import argparse
import math
import sys

import bitply
from bitply.engine import Engine, Line

# The least loss of expected points for each mark, with its glyph.
MARKS = [(0.15, 4, "Blunder"), (0.10, 2, "Mistake"), (0.05, 6, "Inaccuracy")]
PLIES_SHOWN = 6


def expected_points(line: Line) -> float:
    """From 0 to 1, for the side to move. On this scale, +9 and +12 are much the same."""
    if line.centipawns is not None:
        return 0.5 + math.tanh(line.centipawns / 540) / 2
    return 1.0 if line.mate and line.mate > 0 else 0.0


def annotate(record: bitply.Record, engine: Engine, depth: int) -> None:
    parent = record.root
    best = engine.analyse(parent.position(), depth=depth)[0]
    for node in record.root.mainline():
        reply = engine.analyse(node.position(), depth=depth)[0]
        loss = expected_points(best) - (1 - expected_points(reply))
        mark = next((mark for mark in MARKS if loss >= mark[0]), None)
        if mark and reply.moves and node.move != best.moves[0]:
            _, glyph, name = mark
            better = parent.position().san_line(best.moves[:1])
            node.nags = [glyph, *(nag for nag in node.nags if nag > 6)]
            node.comment += f" {name}. {better} was best."
            end = parent
            for move in best.moves[:PLIES_SHOWN]:
                end = end.add_variation(move)
        if reply.moves:
            node.evaluation = reply.evaluation
        parent, best = node, reply
    record.tags["Annotator"] = engine.name


def main() -> int:
    parser = argparse.ArgumentParser(description="Marks the mistakes in a PGN file.")
    parser.add_argument("pgn")
    parser.add_argument("--engine", default="stockfish")
    parser.add_argument("--depth", type=int, default=14)
    parser.add_argument("--player", help="only this player's games")
    arguments = parser.parse_args()
    bad_games = []

    def is_wanted(tags: dict[str, str]) -> bool:
        return not arguments.player or arguments.player in (tags.get("White"), tags.get("Black"))

    def report(error: bitply.PgnError) -> None:
        bad_games.append(error)
        print(f"game {error.game_number} is left out: {error}", file=sys.stderr)

    try:
        with Engine(arguments.engine) as engine:
            for record in bitply.read_pgn(arguments.pgn, where=is_wanted, on_error=report):
                annotate(record, engine, arguments.depth)
                sys.stdout.buffer.write(str(record).encode())
    except (bitply.EngineError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 1 if bad_games else 0


if __name__ == "__main__":
    sys.exit(main())
