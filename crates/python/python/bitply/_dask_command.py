"""The `bitply-dask` command."""

import argparse
import json
import logging
import signal
import sys
import time
import warnings
from datetime import timedelta
from types import FrameType
from typing import NoReturn

from . import BitplyError, Position

_EXAMPLES = """examples:
  bitply-dask 9
  bitply-dask 12 --scheduler tcp://head:8786 --hash 32768 --checkpoint start-12.journal
  bitply-dask 12 --backend gpu"""


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of up to 12 digits")
    return int(text)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BitplyError(f"{message}; see --help", "usage")


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which a batch system sends before it kills."""


def _terminate(signal_number: int, frame: FrameType | None) -> NoReturn:
    raise _Terminated


def _arguments() -> argparse.Namespace:
    parser = _Parser(
        prog="bitply-dask",
        description="Count the move sequences of a given length on a Dask cluster.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("depth", type=_number, help="the length of the sequences, in half-moves")
    add("--fen", help="a FEN, or a name such as kiwipete (default: startpos)")
    add("--chess960", action="store_true", help="read the FEN as Chess960")
    add("--variant", metavar="NAME", help="the rules, such as atomic (default: chess)")
    add("--scheduler", metavar="ADDRESS", help="default: a local cluster on every core")
    add("--checkpoint", metavar="FILE", help="journal finished work, and resume from it")
    add("--hash", type=_number, metavar="MIB", help="each worker's cache; 0 turns it off")
    add(
        "--backend",
        default="auto",
        choices=["auto", "avx512", "avx512bw", "avx2", "neon", "scalar", "gpu"],
        help="what the workers count on; with gpu, each takes a card of its own",
    )
    add("--seed", type=int, default=0, metavar="N", help="chooses the caches' keys")
    add("--progress", action="store_true", help="report progress in plain lines, for logs")
    add("--json", action="store_true", help="print one JSON object instead of text")
    return parser.parse_args()


class _Progress:
    """One line on standard error: rewritten on a terminal, or ever sparser for a log."""

    def __init__(self, plain_lines: bool) -> None:
        self.rewrites = not plain_lines and sys.stderr.isatty()
        self.is_shown = plain_lines or self.rewrites
        self.started = time.monotonic()
        self.due = 1.0
        self.resumed_units: int | None = None

    def __call__(self, finished: int, units: int) -> None:
        if self.resumed_units is None:
            self.resumed_units = finished
        elapsed, done = time.monotonic() - self.started, finished - self.resumed_units
        if not self.is_shown or elapsed < self.due:
            return
        self.due = elapsed + (0.2 if self.rewrites else min(max(elapsed / 10, 1), 60))
        line = f"{finished:,} of {units:,} units after {timedelta(seconds=int(elapsed))}, "
        if done:
            line += f"about {timedelta(seconds=int(elapsed * (units - finished) / done))} remaining"
        else:
            line += "waiting for a worker's first count"
        sys.stderr.write(f"\r\x1b[K{line}" if self.rewrites else f"{line}\n")
        sys.stderr.flush()

    def clear(self) -> None:
        if self.rewrites:
            sys.stderr.write("\r\x1b[K")


def _count(args: argparse.Namespace) -> str:
    try:
        from .dask import perft
    except ModuleNotFoundError as error:
        raise BitplyError(f'{error}; run pip install "bitply[dask]"', "usage") from error
    # A failure is reported once, by us.
    logging.disable(logging.CRITICAL)
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    position = Position(args.fen, chess960=args.chess960, variant=args.variant)
    progress = _Progress(args.progress)
    try:
        nodes = perft(
            args.depth,
            position,
            scheduler=args.scheduler,
            checkpoint=args.checkpoint,
            hash_mib=args.hash,
            progress=progress,
            backend=args.backend,
            seed=args.seed,
        )
    finally:
        progress.clear()
    seconds = time.monotonic() - progress.started
    if args.json:
        return json.dumps(
            {
                "fen": position.fen(),
                "chess960": position.is_chess960(),
                "variant": position.variant,
                "depth": args.depth,
                "nodes": str(nodes),
                "seconds": seconds,
                **({} if args.backend == "auto" else {"backend": args.backend}),
                "resumed_units": progress.resumed_units,
            }
        )
    return (
        f"Position  {position.fen()}\nDepth     {args.depth}\n"
        f"Nodes     {nodes:,}\nTime      {seconds:.2f} s"
    )


def _refuse(code: str, message: str) -> int:
    # The arguments may be what failed.
    if "--json" in sys.argv:
        print(json.dumps({"error": {"code": code, "message": message}}))
    else:
        print(f"error: {message}", file=sys.stderr)
    return 2


def main() -> int:
    signal.signal(signal.SIGTERM, _terminate)
    try:
        print(_count(_arguments()))
    except BitplyError as error:
        return _refuse(error.code, str(error))
    except (UnicodeError, OverflowError) as error:
        return _refuse("usage", f"an argument cannot be used: {error}")
    except KeyboardInterrupt as stop:
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    return 0
