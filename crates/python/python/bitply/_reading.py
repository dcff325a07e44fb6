"""The options that every reader of PGN takes."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import IO, Any, TypedDict

from ._errors import PgnError
from ._native import Position

Source = str | PathLike[str] | IO[str] | IO[bytes]


class ReadOptions(TypedDict, total=False):
    """The keyword arguments of `bitply.read_pgn`."""

    where: Callable[[dict[str, str]], object] | None
    on_error: Callable[[PgnError], Any] | None
    tag: str | Iterable[str] | None
    position: Position | str | Iterable[Position | str] | None
    material: str | Iterable[str] | None
    shard: tuple[int, int]
    variant: str | None
    pieces: str | None
    encoding: str | None
    strict: bool
    lenient: bool


def with_defaults(options: ReadOptions) -> dict[str, object]:
    """Every option by name, as the native readers take them."""
    defaults = dict[str, object].fromkeys(ReadOptions.__annotations__)
    if unknown := options.keys() - defaults.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return defaults | {"shard": (0, 1), "strict": False, "lenient": False} | dict(options)
