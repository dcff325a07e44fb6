"""An engine's process, as lines of text with a time limit on each wait."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from typing import IO

from ._errors import EngineError

_LONGEST_LINE = 1 << 16
_MOST_WAITING_LINES = 1 << 10
# Windows notices Ctrl-C only between waits.
_LONGEST_WAIT = 0.1


def _lines(stream: IO[str]) -> Iterator[str]:
    with stream:
        while line := stream.readline(_LONGEST_LINE):
            yield line.strip()


def _listen(stream: IO[str], heard: "queue.Queue[str | None]", killed: threading.Event) -> None:
    """Passes on each line, and then None. While the queue is full, the engine has to wait."""

    def put(line: str | None) -> None:
        while not killed.is_set():
            with contextlib.suppress(queue.Full):
                return heard.put(line, timeout=_LONGEST_WAIT)

    for line in _lines(stream):
        put(line)
    put(None)


def _keep_last(stream: IO[str], last: deque[str]) -> None:
    for line in _lines(stream):
        if line:
            last.append(line)


def _speak(stream: IO[str], commands: "queue.SimpleQueue[str | None]") -> None:
    """Writes on its own thread, because a write to an engine that has hung may never return."""
    with contextlib.suppress(OSError), stream:
        for command in iter(commands.get, None):
            print(command, file=stream, flush=True)


def _kill(
    process: "subprocess.Popen[str]",
    owner: int,
    commands: "queue.SimpleQueue[str | None]",
    killed: threading.Event,
) -> None:
    """Also kills what the engine has started, since a script may stand in front of it."""
    if owner != os.getpid():
        return
    if sys.platform == "win32":
        if process.poll() is None:
            tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    killed.set()
    commands.put(None)


class Process:
    """A running program. It is killed when this object is dropped, or when Python exits."""

    def __init__(self, words: Sequence[str | os.PathLike[str]]) -> None:
        try:
            self._process = process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            message = f"cannot start the engine {os.fspath(words[0])!r}: {error.strerror}"
            raise EngineError(message, "engine_not_started") from error
        self._commands: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._heard: queue.Queue[str | None] = queue.Queue(_MOST_WAITING_LINES)
        self._last_words: deque[str] = deque(maxlen=3)
        self._owner = os.getpid()
        killed = threading.Event()
        self.kill = weakref.finalize(self, _kill, process, self._owner, self._commands, killed)
        self._threads = [
            threading.Thread(target=_speak, args=(process.stdin, self._commands), daemon=True),
            threading.Thread(
                target=_listen, args=(process.stdout, self._heard, killed), daemon=True
            ),
            threading.Thread(
                target=_keep_last, args=(process.stderr, self._last_words), daemon=True
            ),
        ]
        for thread in self._threads:
            thread.start()

    def send(self, *commands: str) -> None:
        if not self.kill.alive:
            raise EngineError("the engine has been closed", "engine_closed")
        if self._owner != os.getpid():
            message = "this engine belongs to the parent process; start one in each process"
            raise EngineError(message, "engine_closed")
        self._commands.put("\n".join(commands))

    def receive(self, deadline: float, awaited: str) -> str | None:
        """The next line, or None at the deadline. `awaited` names what the caller is waiting for."""
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._heard.get(timeout=min(left, _LONGEST_WAIT))
            except queue.Empty:
                # A child of the engine may still hold the pipe open.
                if self._process.poll() is None or not self._heard.empty():
                    continue
                line = None
            if line is None:
                self.wait(1)
                status = self._process.poll()
                end = "closed its output" if status is None else f"exited with status {status}"
                raise self.failure(f"the engine {end} before it sent {awaited}", "engine_died")
            if line:
                self._last_words.append(line)
                return line
        return None

    def wait(self, seconds: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def failure(self, message: str, code: str) -> EngineError:
        """Kills the engine, and makes an error that quotes its last lines."""
        self.kill()
        for thread in self._threads:
            thread.join(_LONGEST_WAIT)
        quoted = ", ".join(repr(line[:200]) for line in list(self._last_words))
        return EngineError(f"{message}; its last lines: {quoted}" if quoted else message, code)
