"""Text that comes from outside: its encoding, size and nesting."""

import json
import os
import re
from typing import Any, TypeAlias

from .errors import InputError

Path: TypeAlias = str | os.PathLike[str]

DEEPEST_NESTING = 16
_TOO_DEEP = f"is nested deeper than the limit of {DEEPEST_NESTING} levels"

# TOML's strings and comments are matched so as to skip the marks in them. Each pattern also
# matches an unclosed string, which keeps the scan linear.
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


def decode(data: object, limit: int, errors: str = "strict") -> str:
    """Return text with plain line ends. ``errors`` is that of :meth:`bytes.decode`."""
    if not isinstance(data, str | bytes | bytearray):
        raise InputError(f"must be text, not {type(data).__name__}")
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit // 1024:,} KiB")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError:
        raise InputError("is not Unicode text: save it as UTF-8") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def split_statements(text: str) -> list[str]:
    """Split TOML, valid or not, at the line ends that are outside strings and brackets."""
    statements = []
    start = depth = 0
    for token in re.finditer(_TOKENS, text):
        if token["opens"]:
            depth += 1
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
        table = tomllib.loads(text, parse_float=str)
    except ValueError:
        return None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    _check_nesting(table)
    return table


def parse_json(text: str, **hooks: Any) -> Any:
    """Parse JSON. ``hooks`` are those of :func:`json.loads`."""
    try:
        document = json.loads(text, **hooks)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON, or is cut short: {error}") from None
    except ValueError:
        raise InputError("holds a number with too many digits") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    _check_nesting(document)
    return document


def _check_nesting(value: object, levels: int = DEEPEST_NESTING) -> None:
    """Refuse deep nesting, which a parser may survive and the code after it may not."""
    if isinstance(value, (dict, list)):
        if not levels:
            raise InputError(_TOO_DEEP)
        for member in value.values() if isinstance(value, dict) else value:
            _check_nesting(member, levels - 1)
