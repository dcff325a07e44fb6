"""Fails if a listing of the API would break a program that was written against an earlier one.

Usage: breaks.py rust BEFORE AFTER CORE, or breaks.py words BEFORE AFTER
"""

import re
import sys
from pathlib import Path

# An item may move between private modules, which the listing names all the same.
PRIVATE_MODULES = re.compile(r"\b(bitply_\w+)(?:::[a-z_0-9]+)+(?=::[A-Z])")
CLOSED_TYPE = re.compile(r"(?:#\[repr\(\w+\)\] )?pub (enum|trait) ([\w:]+)")
REEXPORT = re.compile(r"^pub use (bitply_\w+)::(\w+)$", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)


def with_reexports(listing: str, core: str) -> str:
    """A listing only names what it re-exports from core, so this adds core's own lines for those."""
    lines = listing.splitlines()
    for crate, name in REEXPORT.findall(listing):
        item = re.compile(rf"\bbitply_core::{name}\b")
        found = filter(item.search, core.splitlines())
        lines += [item.sub(f"{crate}::{name}", line) for line in found]
    return "\n".join(lines)


def rust_breaks(before: str, after: str, core: str) -> list[str]:
    """Items that went or changed, and new members of enums and traits that users must cover."""
    old = {*PRIVATE_MODULES.sub(r"\1", before).splitlines()}
    new = {*PRIVATE_MODULES.sub(r"\1", with_reexports(after, core)).splitlines()}
    # No program can name this trait on a stable compiler.
    old = {line for line in old if "core::marker::Freeze for" not in line}
    if not old:
        return ["the earlier listing is empty"]
    members = [
        f"pub {name}::" if kind == "enum" else f"pub (fn|const|type) {name}::"
        for kind, name in (found.groups() for found in map(CLOSED_TYPE.match, old) if found)
    ]
    added = [line for line in new - old if any(re.match(member, line) for member in members)]
    return [f"gone: {line}" for line in old - new] + [f"added: {line}" for line in added]


def word_breaks(before: str, after: str) -> list[str]:
    """Each line must still be there, though it may have gained words after its first."""
    old, new = (
        [line.split() for line in COMMENT.sub("", text).splitlines() if line.strip()]
        for text in (before, after)
    )
    lost = [one for one in old if not any(one[0] == now[0] and {*one} <= {*now} for now in new)]
    return [f"gone: {' '.join(words)}" for words in lost]


if __name__ == "__main__":
    listings = [Path(path).read_text(encoding="utf-8") for path in sys.argv[2:]]
    breaks = rust_breaks(*listings) if sys.argv[1] == "rust" else word_breaks(*listings)
    sys.exit("\n".join(["This breaks the release's API:", *sorted(breaks)]) if breaks else 0)
