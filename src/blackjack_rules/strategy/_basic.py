"""Basic strategy: shipped for the presets, computed for any other rules."""

from functools import lru_cache
from importlib.resources import files

from .. import presets
from .._base import checks
from .._base.extras import require_extra
from .._base.progress import Progress, reporting
from .._options.rules import Rules
from .._values.cards import Card, Cards
from ..analysis._shoe.removed import gone_before_the_deal
from ._chart import Chart

SHIPPED = {"standard": Rules()} | {name: presets.get(name) for name in presets.names()}


def basic_strategy(rules: Rules, *, removed: Cards = (), progress: Progress | None = None) -> Chart:
    """Return the chart of the best play for each total against each upcard, under these rules.

    The charts of the presets and of ``Rules()`` come with the library. Any other chart has to be
    worked out, which needs the extra ``analysis``.

    Some options change no play, so a game that differs from one of those only in these options uses
    the same chart: ``penetration``, ``max_boxes``, ``insurance``, ``even_money``, ``money_unit``,
    ``burn_cards``, ``side_bets``, ``double_for_less`` and ``insure_for_less``. The same goes for
    ``blackjack_pays``, except in a game with a switch.

    >>> basic_strategy(presets.POWER).to_dict()["hard 11"]["6"]
    'Wdh'

    :param rules: The game.
    :param removed: Cards known to be gone. The chart is then worked out for the rest of the shoe.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    checks.instance(rules, Rules, "rules")
    gone = gone_before_the_deal(rules, removed)
    with reporting(progress):
        return _chart_for(rules, gone)


@lru_cache(maxsize=64)
def _chart_for(rules: Rules, gone: tuple[Card, ...]) -> Chart:
    if not gone and (chart := shipped_chart(rules)):
        return chart
    require_extra("analysis")
    from ._deriving.derive import derive_chart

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
