"""The code blocks of the README and the docs."""

import re
from typing import NamedTuple

from tests.helpers import ROOT

FENCE = re.compile(
    r"^```(?:\{code-block\} )?(\w+)\n(?::caption: (\S+)\n\n)?(.*?)^```$", re.MULTILINE | re.DOTALL
)


class Snippet(NamedTuple):
    language: str
    file_name: str
    text: str


def snippets(page):
    return [Snippet(*found) for found in FENCE.findall((ROOT / page).read_text("utf-8"))]


_ALL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [path.relative_to(ROOT).as_posix() for path in _ALL if snippets(path)]
