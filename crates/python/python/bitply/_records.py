"""The small values that records and setups give out."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._native import Record

_REQUIRED: Any = object()
_MANY_TAGS = 64
# A record holds its tags weakly. These stay alive, so that a loop which sets `record.tags[name]`
# does not build a large dict again for each name.
_lately_changed: "deque[Tags]" = deque(maxlen=4)


class Evaluation(NamedTuple):
    """An engine's view: `centipawns` or `mate` is set. Positive numbers favour White."""

    centipawns: int | None = None
    mate: int | None = None
    depth: int | None = None


class Fault(NamedTuple):
    """One reason why a `Setup` cannot be played."""

    code: str
    message: str
    square: str | None


class Tags(dict[str, str]):
    """A record's tags. Every change is made in the record, which may refuse it with `PgnError`."""

    __slots__ = ("__weakref__", "_record")
    _record: "Record"

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"a tag's value must be a str, not {type(value).__name__}")
        self._put(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._put(name, None)

    def _put(self, name: str, value: str | None) -> None:
        self._record._put_tag(name, value)
        if len(self) > _MANY_TAGS and not any(tags is self for tags in tuple(_lately_changed)):
            _lately_changed.append(self)

    def update(self, other: Any = (), /, **more: str) -> None:
        for name, value in dict(other, **more).items():
            self[name] = value

    def __ior__(self, other: Mapping[str, str] | Iterable[tuple[str, str]]) -> "Self":  # type: ignore[override,misc]
        self.update(other)
        return self

    def setdefault(self, name: str, value: str = "?", /) -> str:
        if name not in self:
            self[name] = value
        return self.get(name, value)

    def pop(self, name: str, default: Any = _REQUIRED, /) -> Any:
        if name not in self and default is not _REQUIRED:
            return default
        value = self[name]
        del self[name]
        return value

    def popitem(self) -> tuple[str, str]:
        for name in reversed(self):
            return name, self.pop(name)
        raise KeyError("popitem(): there are no tags")

    def clear(self) -> None:
        """Removes all but the tags that describe the start position."""
        for name in list(self):
            if name.lower() not in ("fen", "setup", "variant", "variant960"):
                self.pop(name, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
