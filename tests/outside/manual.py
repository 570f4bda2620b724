"""Finds the examples in the README and the manual.

A `text` block right after an example is its output, in which `…` stands for anything. A comment on the line before a
block marks it: `file: NAME` is a file to save, and the other marks are below.
"""

import re
from dataclasses import dataclass
from pathlib import Path

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]
NEEDS_ENGINE = "needs a container engine"
SET_UP = "set-up"

BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>[^\n]*) -->\n)?```(?P<language>\w*)\n(?P<code>.*?)^```\n(?:\n```text\n(?P<output>.*?)^```\n)?",
    re.DOTALL | re.MULTILINE,
)


@dataclass
class Block:
    mark: str
    language: str
    code: str
    output: str


def blocks_of(page):
    return [Block(**match.groupdict("")) for match in BLOCK.finditer(page.read_text())]


def prose_of(page):
    return BLOCK.sub("", page.read_text())


def matches(shown, printed):
    """A page may break and indent lines as it likes."""
    parts = "".join(shown.split()).split("…")
    return re.fullmatch(".*".join(map(re.escape, parts)), "".join(printed.split())) is not None
