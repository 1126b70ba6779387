"""Writing options as TOML."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, cast


def to_toml(options: Mapping[str, object]) -> str:
    """Write the options, with each pay line on a line of its own and each side bet a section."""
    plain = {key: value for key, value in options.items() if not isinstance(value, dict)}
    text = _toml_section(plain)
    for key in options.keys() - plain.keys():
        for name, table in cast(dict[str, Any], options[key]).items():
            text += f"\n[{key}.{toml_key(name)}]\n{_toml_section(table)}"
    return text


def _toml_section(table: Mapping[str, object]) -> str:
    return "".join(f"{toml_key(key)} = {toml_text(value)}\n" for key, value in table.items())


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_text(key)


def toml_text(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_toml_section(value).splitlines())} }}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "".join(["[\n", *(f"    {toml_text(line)},\n" for line in value), "]"])
    # JSON's scalars and lists are valid TOML, once what cannot be printed is escaped.
    return escape_toml(json.dumps(value, ensure_ascii=False), str.isprintable)


def escape_toml(text: str, keeps: Callable[[str], bool]) -> str:
    """Write as escapes the characters, in TOML's strings, that are not to be kept."""
    return "".join(
        c if keeps(c) else f"\\u{ord(c):04x}" if c <= "\uffff" else f"\\U{ord(c):08x}" for c in text
    )
