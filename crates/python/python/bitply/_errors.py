"""The exceptions that the native module raises."""

from collections.abc import Iterable
from typing import Any


class BitplyError(ValueError):
    """A refusal. `code` is its stable name, such as `"path_blocked"`."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code), self.__dict__


class FenError(BitplyError):
    """A FEN that cannot be read or played."""


class MoveError(BitplyError):
    """A refused move, undo or claim.

    Where they are known, `origin` is the square that the move starts from, and `culprit` that of
    the piece in the way or the attacker.
    """

    def __init__(
        self, message: str, code: str, origin: str | None = None, culprit: str | None = None
    ) -> None:
        super().__init__(message, code)
        self.origin = origin
        self.culprit = culprit


class PgnError(BitplyError):
    """A bad game of PGN, or a change that a record refused.

    A bad game has its `line` in the file, its `game_number` from 1, and the `tags` that were read
    before the fault. `batch.read_pgn` also sets `game`, which counts from 0 as its rows do.
    """

    game: int | None = None

    def __init__(
        self,
        message: str,
        code: str,
        line: int | None = None,
        game_number: int | None = None,
        tags: Iterable[tuple[str, str]] = (),
    ) -> None:
        super().__init__(message, code)
        self.line = line
        self.game_number = game_number
        self.tags = dict(tags)


class PerftError(BitplyError):
    """A count that is past a limit, or whose journal or cluster failed."""


class EngineError(BitplyError):
    """A UCI engine that could not start, died, hung, or said something impossible."""
