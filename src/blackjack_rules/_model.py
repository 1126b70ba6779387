"""Where release 1.0 kept its cards, shoes and errors. Its pickles still look for them here."""

import sys

from ._base.errors import BlackjackError
from ._things.shoe import Shoe

for _name in ("actions", "boxes", "cards", "errors", "fairness", "hands", "shoe"):
    sys.modules[f"{__name__}.{_name}"] = sys.modules[__name__]

_blank_error, _unpickle = BlackjackError._blank, Shoe._restore


def __getattr__(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(sys.modules[__package__], name)
