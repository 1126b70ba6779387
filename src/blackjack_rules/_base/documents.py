"""Text that comes from outside: its encoding, size and nesting."""

import codecs
import json
import os
import re
from typing import Any, TypeAlias

from .errors import InputError

Path: TypeAlias = str | os.PathLike[str]

DEEPEST_NESTING = 16
MOST_TOKENS = 200_000  # Three times those of the longest round's save, spaced out for reading.

# UTF-32 comes first because its mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# Strings and comments are matched so as to skip the brackets in them. Each pattern also matches
# an unclosed string, which keeps the scan linear.
_TOKENS = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
        r"(?P<opens>[\[{])",
        r"(?P<closes>[\]}])",
        r"(?P<line_end>\n)\s*+",
        r"(?P<dot>\.)",
        r"(?P<parts>[,=])",
    )
)


def path_text(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a path must be text or a Path, not {type(path).__name__}")
    return os.fsdecode(path)


def read_file(path: str, limit: int) -> bytes:
    """Read a file, and no more of it than shows that it is over the limit."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from error


def write_file(path: str, text: str) -> None:
    try:
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(text)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be written: {getattr(error, 'strerror', error)}") from error


def decode(data: object, limit: int) -> str:
    """Decode text as editors and spreadsheets save it, with plain line ends."""
    if not isinstance(data, str | bytes | bytearray):
        raise InputError(f"must be text, not {type(data).__name__}")
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit // 1024:,} KiB")
    text = data if isinstance(data, str) else _decode_bytes(bytes(data))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError("is not text in UTF-8, UTF-16 or Windows-1252")


def split_statements(text: str, most_tokens: int = MOST_TOKENS) -> list[str]:
    """Split JSON or TOML at the line ends that are outside strings and brackets.

    Deep nesting is refused here, before a recursive parser meets it.
    """
    statements = []
    start = depth = 0
    for count, token in enumerate(re.finditer(_TOKENS, text)):
        if count > most_tokens:
            raise InputError(f"has more than the limit of {most_tokens:,} strings and marks")
        if token["opens"]:
            depth += 1
            if depth > DEEPEST_NESTING:
                raise InputError(f"is nested deeper than the limit of {DEEPEST_NESTING} levels")
        elif token["closes"]:
            depth = max(0, depth - 1)
        elif token["line_end"] and depth == 0:
            statements.append(text[start : token.start()])
            start = token.end("line_end")
    return [*statements, text[start:]]


def parse_toml(text: str) -> dict[str, Any] | None:
    """Parse TOML, with fractions left as text. Returns ``None`` if it is not valid."""
    import tomllib  # Few programs read a file, so it stays out of the import time.

    dots = 0
    for token in re.finditer(_TOKENS, text):
        dots = 0 if token["parts"] or token["line_end"] else dots + bool(token["dot"])
        if dots > DEEPEST_NESTING:  # The parser's time grows as the square of a key's parts.
            return None
    try:
        return tomllib.loads(text, parse_float=str)
    except ValueError:
        return None


def parse_json(text: str, most_tokens: int = MOST_TOKENS, **hooks: Any) -> Any:
    """Parse JSON. ``hooks`` are those of :func:`json.loads`."""
    split_statements(text, most_tokens)
    try:
        return json.loads(text, **hooks)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON, or is cut short: {error}") from None
    except ValueError:
        raise InputError("holds a number with too many digits") from None
