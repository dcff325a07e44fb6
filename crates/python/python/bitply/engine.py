"""A small, synchronous client for UCI engines such as Stockfish.

with bitply.engine.Engine("stockfish", options={"Hash": 256}) as engine:
    best = engine.analyse(position, depth=20)[0]
"""

import contextlib
import os
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ._engine_lines import Line, SearchResult, final_line, make_line
from ._errors import BitplyError, EngineError, MoveError
from ._native import Client, Game, Move, Position

__all__ = ["Engine", "EngineError", "Line", "SearchResult"]

OptionValue = str | int | bool | None
_Asked = tuple[Position, list[tuple[str, int]], float | None, int, list[Move | str]]


def _position(given: Position | Game | str) -> Position:
    if isinstance(given, Game):
        return given.position()
    return given.copy() if isinstance(given, Position) else Position(given)


def _options(options: Mapping[str, OptionValue]) -> list[tuple[str, str | None]]:
    def text(value: OptionValue) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    return [(name, None if value is None else text(value)) for name, value in options.items()]


def _count(name: str, value: int | None) -> int | None:
    if value is not None and not (1 <= value < 2**63 and value == int(value)):
        raise BitplyError(f"{name} must be a whole number from 1, not {value!r}", "bad_argument")
    return None if value is None else int(value)


def _milliseconds(name: str, seconds: float | None, least: int = 1) -> int | None:
    """The least is 1, because to many engines a time of 0 means that there is no limit."""
    if seconds is not None and not 0 <= seconds < 2**31:
        raise BitplyError(f"{name} must be a number from 0, not {seconds!r}", "bad_argument")
    return None if seconds is None else max(least, round(seconds * 1000))


def _limits(depth: int | None, seconds: float | None, nodes: int | None) -> dict[str, int | None]:
    return {
        "depth": _count("depth", depth),
        "movetime": _milliseconds("seconds", seconds),
        "nodes": _count("nodes", nodes),
    }


def _asked(
    position: Position,
    limits: dict[str, int | None],
    seconds: float | None,
    lines: int,
    root_moves: Iterable[Move | str] | None,
) -> _Asked:
    moves = list[Move | str](() if root_moves is None else root_moves)
    if isinstance(root_moves, str) or (root_moves is not None and not moves):
        raise BitplyError("root_moves must be a list of one move or more", "bad_argument")
    given = [(name, value) for name, value in limits.items() if value is not None]
    return position, given, seconds, _count("lines", lines) or 1, moves


class Engine:
    """A running UCI engine. Use it in a `with` block, or call `close`.

    `command` is the program's name or path, or a list of that and its arguments. No shell is used.
    `options` are the engine's own, such as `{"Threads": 2}`. `cwd` is the folder that it runs in.

    The engine has `timeout` seconds to answer a command, or to overrun a search's time. A search to
    a depth may take any time, so long as the engine still answers `isready`.

    If the engine dies, hangs or names an illegal move, it is killed and `EngineError` is raised.
    Ctrl-C in a search kills it too. Calls from several threads take turns.
    """

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        options: Mapping[str, OptionValue] | None = None,
        *,
        timeout: float = 10,
        cwd: str | os.PathLike[str] | None = None,
    ) -> None:
        words = [command] if isinstance(command, str | os.PathLike) else list(command)
        if not words or not timeout > 0:
            raise BitplyError("an engine needs a command, and a timeout above 0", "bad_argument")
        texts = [os.fspath(word) for word in words]
        self._client = Client(texts, _options(options or {}), timeout, cwd)
        # It also runs when Python exits.
        weakref.finalize(self, self._client.kill)
        self._lock = threading.RLock()
        self.name = self._client.name or texts[0]
        """What the engine calls itself, such as "Stockfish 15.1"."""

    def configure(self, options: Mapping[str, OptionValue]) -> None:
        """Sets options. If one is refused, none is set."""
        with self._turn():
            self._client.configure(_options(options))

    def new_game(self) -> None:
        """Makes the engine forget its earlier searches."""
        with self._turn():
            self._client.new_game()

    def analyse(
        self,
        position: Position | Game | str,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        lines: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> list[Line]:
        """The best `lines` lines, led by the engine's choice. The search ends at its first limit.

        A position with no legal move gives one line with no moves, and the engine is not asked.
        """
        position = _position(position)
        limits = _limits(depth, seconds, nodes)
        if not position.legal_move_count():
            return [final_line(position)]
        _, _, found = self._search(_asked(position, limits, seconds, lines, root_moves))
        if not found:
            self._client.kill()
            raise EngineError("the engine ended its search without a score", "engine_no_score")
        return found

    @contextlib.contextmanager
    def analysis(
        self,
        position: Position | Game | str,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        lines: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Iterator[Iterator[Line]]:
        """Gives the lines as they come. Leaving the `with` block stops the search.

        With no limit, the search goes on until then. A score that is only a bound is left out.
        """
        root = _position(position)
        asked = _asked(root, _limits(depth, seconds, nodes), seconds, lines, root_moves)
        if not root.legal_move_count():
            yield iter([final_line(root)])
            return
        is_open = True

        def read() -> Iterator[Line]:
            while is_open and (fields := self._client.next_line(root)):
                yield make_line(root, fields)

        with self._turn():
            self._client.begin(asked)
            try:
                yield read()
            finally:
                is_open = False
                self._client.stop()

    def search(
        self,
        position: Position | Game | str,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        white_clock: float | None = None,
        black_clock: float | None = None,
        white_increment: float | None = None,
        black_increment: float | None = None,
        moves_to_go: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> SearchResult:
        """The engine's move, with its last line. The clocks and the increments are in seconds."""
        position = _position(position)
        if not position.legal_move_count():
            raise MoveError("the game is over, so there is no move to play", "game_over")
        limits = _limits(depth, seconds, nodes) | {
            "wtime": _milliseconds("white_clock", white_clock),
            "btime": _milliseconds("black_clock", black_clock),
            "winc": _milliseconds("white_increment", white_increment, least=0),
            "binc": _milliseconds("black_increment", black_increment, least=0),
            "movestogo": _count("moves_to_go", moves_to_go),
        }
        clock = white_clock if position.turn == "white" else black_clock
        time = clock if seconds is None else seconds
        move, ponder, lines = self._search(_asked(position, limits, time, 1, root_moves))
        return SearchResult(move, ponder, lines[0] if lines else None)

    def play(
        self,
        position: Position | Game | str,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        white_clock: float | None = None,
        black_clock: float | None = None,
        white_increment: float | None = None,
        black_increment: float | None = None,
        moves_to_go: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Move:
        """The move that `search` gives. It is not made."""
        return self.search(
            position,
            depth=depth,
            seconds=seconds,
            nodes=nodes,
            white_clock=white_clock,
            black_clock=black_clock,
            white_increment=white_increment,
            black_increment=black_increment,
            moves_to_go=moves_to_go,
            root_moves=root_moves,
        ).move

    def close(self) -> None:
        """Asks the engine to quit, and kills it if it has not done so in a second."""
        self._client.close()

    def __enter__(self) -> "Engine":  # noqa: PYI034 (Python 3.10 has no Self)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _turn(self) -> contextlib.AbstractContextManager[bool]:
        """The lock that a call holds. In a fork, nobody would ever release it."""
        self._client.check_owner()
        return self._lock

    def _search(self, asked: _Asked) -> tuple[Move, Move | None, list[Line]]:
        position, limits, seconds, *_ = asked
        if seconds is None and not {"depth", "nodes"} & dict(limits).keys():
            message = "give depth, seconds or nodes, or to play() the clock of the side to move"
            raise BitplyError(message, "bad_argument")
        with self._turn():
            move, ponder, lines = self._client.search(asked)
        return move, ponder, [make_line(position, fields) for fields in lines]
