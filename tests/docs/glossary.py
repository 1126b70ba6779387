"""Finds where a page first uses each word that a newcomer would have to look up."""

import re

from tests.helpers import ROOT

# The glossary has everyday words too, such as "stand" and "view", which need no link.
TERMS = {
    "box": r"box(?:es)?",
    "natural": r"naturals?",
    "peek": r"peek(?:s|ed)?",
    "upcard": r"upcards?",
    "hole card": r"hole cards?",
    "push": r"push(?:es|ed)?",
    "soft": r"soft",
    "Charlie": r"Charlie",
    "even money": r"even money",
    "shoe": r"shoes?",
    "penetration": r"penetration|cut card",
    "opening bet": r"opening bets?",
    "pay line": r"pay lines?",
    "host": r"hosts?",
    "house edge": r"house edges?",
    "par sheet": r"par sheets?",
    "true count": r"true counts?",
    "index play": r"index plays?",
    "ramp": r"ramps?",
    "base bet": r"base bets?",
}
_SKIPPED = {"_description.md", "glossary.md", "changelog.md"}
PAGES_OF_PROSE = [
    page for page in sorted((ROOT / "docs").rglob("*.md")) if page.name not in _SKIPPED
]

# A link to the glossary is kept. Code, headings and other links cannot hold one.
_NOT_PROSE = re.compile(
    r"(\{term\}`[^`]*`)|^```.*?^```|^#[^\n]*|`[^`]*`|\[[^\]]*\]\([^)]*\)", re.MULTILINE | re.DOTALL
)


def first_uses(text):
    """Yield each term that is in a page's prose, with the match of its first use."""
    prose = _NOT_PROSE.sub(lambda found: found[1] or " " * len(found[0]), text)
    for term, spellings in TERMS.items():
        if use := re.search(rf"(?<![\w-])(?:{spellings})(?![\w-])", prose, re.IGNORECASE):
            yield term, use


def is_linked(use):
    return use.string.endswith("{term}`", 0, use.start())
