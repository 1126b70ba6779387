"""The best-known counts, by name."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, NamedTuple

from .._base import checks
from .._base.errors import InputError
from .._base.text import show

HI_LO: Final[Mapping[str, float]] = MappingProxyType(
    {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1, "A": -1}
)
"""The tags of the Hi-Lo count."""


class Named(NamedTuple):
    tags: Mapping[str, float]
    # For one that is played by its running count: the count once a whole shoe has been seen.
    ends_at: float | None = None


def _tags(*tags: float) -> dict[str, float]:
    return dict(zip("A23456789T", tags, strict=True))


SYSTEMS = {
    "hi_lo": Named(HI_LO),
    "ko": Named({**HI_LO, "7": 1}, ends_at=4),
    "red_7": Named({**HI_LO, "7H": 1, "7D": 1}, ends_at=0),
    "hi_opt_1": Named(_tags(0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi_opt_2": Named(_tags(0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega_2": Named(_tags(0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": Named(_tags(-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": Named(_tags(-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
_NUMBERS = {"ii": "2", "i": "1", "seven": "7"}


def find_system(name: str) -> Named:
    """Return the count of a name, however it is spelt: "Hi-Opt II" is ``hi_opt_2``."""
    words = name.lower().replace("-", " ").replace("_", " ").split()
    key = "".join(_NUMBERS.get(word, word) for word in words)
    for known, system in SYSTEMS.items():
        if key == known.replace("_", ""):
            return system
    hint = checks.did_you_mean(key, SYSTEMS)
    raise InputError(f"unknown count {show(name)}{hint}: the counts are {', '.join(SYSTEMS)}")
