"""Basic strategy: shipped for the presets, computed for any other rules."""

from functools import lru_cache
from importlib.resources import files

from .. import presets
from .._base import checks
from .._base.extras import require_extra
from .._rules.rules import Rules
from ._chart import Chart

SHIPPED = {"standard": Rules()} | {name: presets.get(name) for name in presets.names()}


def basic_strategy(rules: Rules) -> Chart:
    """Return the best chart by totals for a fresh shoe of these rules.

    The charts of the presets and of ``Rules()`` come with the library, whatever the options
    that change no play: ``penetration``, ``max_boxes``, ``blackjack_pays``, ``insurance``,
    ``even_money`` and ``money_unit``. Any other needs the extra ``analysis``.

    >>> basic_strategy(presets.POWER).to_dict()["hard 11"]["6"]
    'Wdh'
    """
    return _chart_for(checks.instance(rules, Rules, "rules"))


@lru_cache(maxsize=64)
def _chart_for(rules: Rules) -> Chart:
    for name, shipped in SHIPPED.items():
        if _plays_of(shipped) == _plays_of(rules):
            return Chart.from_csv((files(__package__) / "charts" / f"{name}.csv").read_bytes())
    require_extra("analysis")
    from ._derive import derive_chart

    return derive_chart(_plays_of(rules))


def _plays_of(rules: Rules) -> Rules:
    return rules.replace(
        penetration=0,
        max_boxes=1,
        blackjack_pays="3:2",
        insurance=False,
        even_money=False,
        money_unit=0,
    )
