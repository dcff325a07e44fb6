"""The options that an engine declares, and the commands that set them."""

import re
from dataclasses import dataclass

from ._errors import EngineError

OptionValue = str | int | bool | None

_DECLARATION = re.compile(r"option name (.+?) type (\w+)(.*)")


@dataclass
class Option:
    name: str
    kind: str
    # All that follows the type, such as " default 16 min 1 max 1024".
    details: str

    @staticmethod
    def read(line: str) -> "Option | None":
        found = _DECLARATION.fullmatch(" ".join(line.split()))
        return Option(found[1], found[2], found[3]) if found else None

    @property
    def choices(self) -> list[str]:
        return self.details.split(" var ")[1:]

    def bound(self, word: str) -> int | None:
        found = re.search(rf" {word} (-?[0-9]{{1,30}})", self.details)
        return int(found[1]) if found else None

    def command(self, value: OptionValue) -> str:
        """An engine ignores a bad value in silence, so each is checked here."""
        if self.kind == "button":
            return f"setoption name {self.name}"
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if wanted := self._wanted_instead_of(None if value is None else text):
            raise EngineError(f"the option {self.name} takes {wanted}, not {value!r}", "bad_option")
        return f"setoption name {self.name} value {text}"

    def _wanted_instead_of(self, text: str | None) -> str | None:
        if text is None:
            return "a value"
        if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", text):
            return "one line of text with no control characters"
        if self.kind == "check" and text not in ("true", "false"):
            return "True or False"
        if self.kind == "combo" and text.lower() not in map(str.lower, self.choices):
            return "one of " + ", ".join(self.choices)
        if self.kind == "spin":
            low, high = self.bound("min"), self.bound("max")
            if not re.fullmatch(r"-?[0-9]{1,30}", text):
                return "a whole number"
            if low is not None and high is not None and not low <= int(text) <= high:
                return f"a number from {low} to {high}"
        return None
