"""Reads the scores and the moves that an engine reports."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ._errors import EngineError, MoveError
from ._native import Move, Position
from ._records import Evaluation

_UCI_MOVE = re.compile(r"([a-h][1-8]|[A-Za-z]@)[a-h][1-8][A-Za-z]?")


@dataclass(frozen=True)
class Line:
    """One line of an engine's analysis. Either `centipawns` or `mate` is set, for the side to move.

    `mate` counts moves. It is negative if the side to move gets mated, and 0 if the game is decided.
    `evaluation` is the same score for White, as `node.evaluation` takes it.
    """

    moves: list[Move]
    depth: int
    centipawns: int | None
    mate: int | None
    evaluation: Evaluation


def scored_line(position: Position, moves: list[Move], depth: int, unit: str, score: int) -> Line:
    for_white = score if position.turn == "white" else -score
    if unit == "mate":
        return Line(moves, depth, None, score, Evaluation(mate=for_white))
    return Line(moves, depth, score, None, Evaluation(centipawns=for_white))


def read_moves(start: Position, texts: list[str]) -> list[Move]:
    position, moves = start.copy(), []
    for text in texts:
        try:
            moves.append(move := position.parse_move(text))
            if move.is_null():
                raise MoveError("it is a null move", "null_move")
        except MoveError as error:
            message = f"the engine named {text[:20]!r}, which is illegal in {position.fen()}"
            raise EngineError(f"{message}: {error}", "engine_illegal_move") from error
        position.make(move)
    return moves


def _number_after(name: str, words: list[str]) -> int | None:
    try:
        return int(words[words.index(name) + 1])
    except (ValueError, IndexError):
        return None


class Analysis:
    """Keeps the best `info` line so far for each rank of a search."""

    def __init__(self, position: Position, ranks: int) -> None:
        self._position = position
        self._ranks = ranks
        self._reports: dict[int, list[str]] = {}

    def take(self, words: list[str]) -> None:
        words = list(takewhile(lambda word: word != "string", words))
        rank = _number_after("multipv", words) or 1
        if words[:1] != ["info"] or "score" not in words or not 1 <= rank <= self._ranks:
            return
        # A report that has moves is replaced only by an exact score that has moves too.
        is_exact = "pv" in words and not {"lowerbound", "upperbound"} & {*words}
        if is_exact or "pv" not in self._reports.get(rank, []):
            self._reports[rank] = words

    def lines(self, best: Move) -> list[Line]:
        if not self._reports:
            raise EngineError("the engine ended its search without a score", "engine_no_score")
        # A search that was cut short can leave one move at two ranks, from two depths.
        by_first_move: dict[Move, Line] = {}
        for rank in sorted(self._reports):
            line = self._read(self._reports[rank], best)
            by_first_move.setdefault(line.moves[0], line)
        return list(by_first_move.values())

    def _read(self, words: list[str], best: Move) -> Line:
        unit = "mate" if "mate" in words else "cp"
        if (score := _number_after(unit, words)) is None:
            message = f"the engine's score cannot be read: {' '.join(words)[:200]!r}"
            raise EngineError(message, "engine_no_score")
        after = words[words.index("pv") + 1 :] if "pv" in words else []
        moves = read_moves(self._position, list(takewhile(_UCI_MOVE.fullmatch, after))) or [best]
        return scored_line(self._position, moves, _number_after("depth", words) or 0, unit, score)
