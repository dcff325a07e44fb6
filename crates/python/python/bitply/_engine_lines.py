"""What an engine's search gives."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ._native import Move, Position
from ._records import Evaluation


@dataclass(frozen=True)
class Line:
    """One line of an engine's analysis. Either `centipawns` or `mate` is set, for the side to move.

    `mate` counts moves. It is 0 or less if the side to move gets mated. `evaluation` is the same
    score for White, as `node.evaluation` takes it. `rank` is 1 for the best line. The later fields
    are None unless the engine gives them.
    """

    moves: list[Move]
    depth: int
    centipawns: int | None
    mate: int | None
    evaluation: Evaluation
    rank: int = 1
    selective_depth: int | None = None
    nodes: int | None = None
    nodes_per_second: int | None = None
    seconds: float | None = None
    wdl: tuple[int, int, int] | None = None

    def score(self, mate: int = 100_000) -> int:
        """The score as one number. Mating in 3 is `mate - 3`, and being mated in 3 is `3 - mate`."""
        if self.mate is None:
            return self.centipawns or 0
        return (mate if self.mate > 0 else -mate) - self.mate


class SearchResult(NamedTuple):
    """The engine's move, the reply that it expects, and its last line for that move."""

    move: Move
    ponder: Move | None
    line: Line | None


def make_line(position: Position, fields: dict[str, Any]) -> Line:
    sign = 1 if position.turn == "white" else -1
    scores = (fields["centipawns"], fields["mate"])
    for_white = (None if score is None else sign * score for score in scores)
    return Line(evaluation=Evaluation(*for_white), **fields)


def final_line(position: Position) -> Line:
    """For a position with no legal move. In some variants, the side to move has then won."""
    mate = None if position.winner is None else int(position.winner == position.turn)
    centipawns = 0 if mate is None else None
    return make_line(position, {"moves": [], "depth": 0, "centipawns": centipawns, "mate": mate})
