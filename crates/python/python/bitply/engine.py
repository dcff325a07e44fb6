"""A small, synchronous client for UCI engines such as Stockfish.

with bitply.engine.Engine("stockfish", options={"Hash": 256}) as engine:
    best = engine.analyse(position, depth=20)[0]
"""

import contextlib
import math
import os
import threading
import time
from collections.abc import Iterator, Mapping, Sequence

from ._engine_lines import Analysis, Line, read_moves, scored_line
from ._engine_options import Option, OptionValue
from ._engine_process import Process
from ._errors import BitplyError, EngineError, MoveError
from ._native import Game, Move, Position

__all__ = ["Engine", "EngineError", "Line"]

# Each call sets these from its arguments.
_MANAGED = {"multipv": "lines=", "uci_chess960": "the position", "uci_variant": "the position"}


def _position(given: Position | Game | str) -> Position:
    if isinstance(given, Game):
        return given.position()
    return given.copy() if isinstance(given, Position) else Position(given)


def _position_command(position: Position) -> str:
    """UCI has no null move, so the moves begin after the last one."""
    start, moves = position.copy(), list[str]()
    while (move := start.last_move) and not move.is_null():
        moves.append(move.uci)
        start.unmake()
    is_usual = start.variant == "chess" and start == Position()
    words = ["position", "startpos" if is_usual else f"fen {start.fen()}"]
    return " ".join([*words, "moves", *reversed(moves)] if moves else words)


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


class Engine:
    """A running UCI engine. Use it in a `with` block, or call `close`.

    `command` is the program's name or path, or a list of that and its arguments. No shell is used.
    `options` are the engine's own, such as `{"Threads": 2}`.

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
    ) -> None:
        words = [command] if isinstance(command, str | os.PathLike) else list(command)
        if not words or not timeout > 0:
            raise BitplyError("an engine needs a command, and a timeout above 0", "bad_argument")
        self.name = os.fspath(words[0])
        """What the engine calls itself, such as "Stockfish 15.1"."""
        self._timeout = timeout
        self._options: dict[str, Option] = {}
        self._sent: dict[str, OptionValue] = {"multipv": 1, "uci_chess960": False}
        self._lock = threading.Lock()
        self._process = Process(words)
        with self._killed_on_error():
            self._process.send("uci")
            for line in self._lines_until("uciok"):
                if line.startswith("id name "):
                    self.name = line.removeprefix("id name ").strip()
                elif option := Option.read(line):
                    self._options[option.name.lower()] = option
            commands = [self._users_option(*item) for item in (options or {}).items()]
            self._prepare([*commands, "ucinewgame"])

    def analyse(
        self,
        position: Position | Game | str,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        lines: int = 1,
    ) -> list[Line]:
        """The best `lines` lines, the best first. The search ends at the first limit that it meets.

        A position with no legal move gives one line with no moves, and the engine is not asked.
        """
        position = _position(position)
        limits = _limits(depth, seconds, nodes)
        wanted = min(_count("lines", lines) or 1, position.legal_move_count())
        if not wanted:
            return [scored_line(position, [], 0, "mate" if position.winner else "cp", 0)]
        with self._lock:
            best, analysis = self._search(position, limits, wanted, seconds)
            with self._killed_on_error():
                return analysis.lines(best)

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
    ) -> Move:
        """The engine's move. The clocks and the increments are in seconds. The move is not made."""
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
        with self._lock:
            return self._search(position, limits, 1, clock if seconds is None else seconds)[0]

    def close(self) -> None:
        """Asks the engine to quit, and kills it if it has not done so in a second."""
        try:
            with contextlib.suppress(EngineError):
                self._process.send("quit")
                self._process.wait(1)
        finally:
            self._process.kill()

    def __enter__(self) -> "Engine":  # noqa: PYI034 (Python 3.10 has no Self)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _killed_on_error(self) -> Iterator[None]:
        """An engine that was left in the middle of an answer would give it to the next question."""
        try:
            yield
        except BaseException:
            self._process.kill()
            raise

    def _users_option(self, name: str, value: OptionValue) -> str:
        if source := _MANAGED.get(name.lower()):
            raise EngineError(f"the option {name} is set from {source} in each call", "bad_option")
        if not (option := self._options.get(name.lower())):
            names = ", ".join(option.name for option in self._options.values()) or "none"
            raise EngineError(f"{self.name} has no option {name!r}; it has {names}", "bad_option")
        return option.command(value)

    def _settings(self, position: Position, lines: int) -> dict[str, OptionValue]:
        """The managed options that must change for this search."""
        option = self._options.get("uci_variant")
        variants = [choice.lower() for choice in option.choices] if option else ["chess"]
        names = [position.variant, *(["giveaway"] if position.variant == "antichess" else [])]
        variant = next((name for name in names if name in variants), None)
        if not variant and position.variant != "chess":
            message = f"{self.name} does not play {position.variant}"
            raise EngineError(message, "unsupported_variant")
        if position.is_chess960() and "uci_chess960" not in self._options:
            raise EngineError(f"{self.name} does not play Chess960", "unsupported_variant")
        if lines > 1 and "multipv" not in self._options:
            raise EngineError(f"{self.name} has no MultiPV, so lines must be 1", "bad_option")
        wanted: dict[str, OptionValue] = {"multipv": lines, "uci_chess960": position.is_chess960()}
        if option and variant:
            wanted["uci_variant"] = variant
        return {name: value for name, value in wanted.items() if self._sent.get(name) != value}

    def _prepare(self, commands: list[str]) -> None:
        self._process.send(*commands, "isready")
        for _ in self._lines_until("readyok"):
            pass

    def _lines_until(self, last: str) -> Iterator[str]:
        deadline = time.monotonic() + self._timeout
        while (line := self._process.receive(deadline, last)) != last:
            if line is None:
                message = f"the engine did not send {last} within {self._timeout:g} s"
                raise self._process.failure(message, "engine_timeout")
            yield line

    def _search(
        self, position: Position, limits: dict[str, int | None], lines: int, seconds: float | None
    ) -> tuple[Move, Analysis]:
        if seconds is None and not (limits["depth"] or limits["nodes"]):
            message = "give depth, seconds or nodes, or to play() the clock of the side to move"
            raise BitplyError(message, "bad_argument")
        settings = self._settings(position, lines)
        commands = [self._options[name].command(value) for name, value in settings.items()]
        go = [f"{name} {value}" for name, value in limits.items() if value is not None]
        analysis = Analysis(position, lines)
        with self._killed_on_error():
            if commands:
                self._prepare(commands)
                self._sent.update(settings)
            self._process.send(_position_command(position), " ".join(["go", *go]))
            answers = self._search_output(seconds)
            while (words := next(answers).split())[0] != "bestmove":
                analysis.take(words)
            return read_moves(position, words[1:2] or ["(nothing)"])[0], analysis

    def _search_output(self, seconds: float | None) -> Iterator[str]:
        """The lines of a search. An engine that falls silent is asked whether it is still alive."""
        end = math.inf if seconds is None else time.monotonic() + seconds + self._timeout
        is_asked = False
        while True:
            line = self._process.receive(min(end, time.monotonic() + self._timeout), "bestmove")
            if line is not None:
                is_asked = False
                yield line
            elif time.monotonic() >= end:
                message = f"the engine did not move within {self._timeout:g} s after its time"
                raise self._process.failure(message, "engine_timeout")
            elif is_asked:
                message = (
                    f"the engine fell silent, and did not answer isready within {self._timeout:g} s;"
                    " if it is only slow, pass a larger timeout="
                )
                raise self._process.failure(message, "engine_timeout")
            elif seconds is None:
                is_asked = True
                self._process.send("isready")
