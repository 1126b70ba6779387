"""Basic strategy: shipped for the presets, computed for any other rules."""

from functools import lru_cache
from importlib.resources import files

from .. import presets
from .._base import checks
from .._base.extras import require_extra
from .._base.progress import Progress, reporting
from .._options.rules import Rules
from .._values.cards import Card, Cards
from ..analysis._cards_left import read_gone
from ._chart import Chart

SHIPPED = {"standard": Rules()} | {name: presets.get(name) for name in presets.names()}


def basic_strategy(rules: Rules, *, removed: Cards = (), progress: Progress | None = None) -> Chart:
    """Return the best chart by totals for these rules.

    The charts of the presets and of ``Rules()`` come with the library, whatever the options
    that change no play: ``penetration``, ``max_boxes``, ``blackjack_pays``, ``insurance``,
    ``even_money``, ``money_unit``, ``burn_cards``, ``side_bets`` and those for less. In a game with
    a switch ``blackjack_pays`` does. Any other chart needs the extra ``analysis``.

    >>> basic_strategy(presets.POWER).to_dict()["hard 11"]["6"]
    'Wdh'

    :param removed: Cards known to be gone, for the best chart for what is left of the shoe.
    :param progress: Called with the work done and the work in all, as the work goes.
    """
    checks.instance(rules, Rules, "rules")
    gone = read_gone(rules, removed)
    with reporting(progress):
        return _chart_for(rules, gone)


@lru_cache(maxsize=64)
def _chart_for(rules: Rules, gone: tuple[Card, ...]) -> Chart:
    if not gone and (chart := shipped_chart(rules)):
        return chart
    require_extra("analysis")
    from ._derive import derive_chart

    return derive_chart(_plays_of(rules), gone)


@lru_cache(maxsize=64)
def shipped_chart(rules: Rules) -> Chart | None:
    """Return the chart that comes with the library for these rules, if one does."""
    for name, shipped in SHIPPED.items():
        if _plays_of(shipped) == _plays_of(rules):
            return Chart.from_csv((files(__package__) / "charts" / f"{name}.csv").read_bytes())
    return None


@lru_cache(maxsize=64)
def _plays_of(rules: Rules) -> Rules:
    return rules.replace(
        penetration=0,
        max_boxes=2,
        blackjack_pays=rules.blackjack_pays if rules.switch else "3:2",
        insurance=False,
        even_money=False,
        money_unit=1,
        burn_cards=0,
        double_for_less=False,
        insure_for_less=False,
        side_bets=(),
    )
