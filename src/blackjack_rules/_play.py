"""Where release 1.0 kept its rounds, events and views. Its pickles still look for them here."""

import sys

for _name in ("engine", "events", "round", "settle", "settlement", "views"):
    sys.modules[f"{__name__}.{_name}"] = sys.modules[__package__]
