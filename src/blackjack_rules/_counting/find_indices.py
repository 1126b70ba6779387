"""The function :func:`index_plays`. Its arithmetic, which needs NumPy, is in ``index_gains``."""

from collections.abc import Mapping
from functools import lru_cache

from .._base import checks
from .._base.errors import InputError
from .._base.extras import require_extra
from .._base.progress import Progress, reporting
from .._options.options import makeup_of
from .._options.rules import Rules
from .index_plays import IndexPlays
from .system import CountingSystem, card_tags


def index_plays(
    rules: Rules,
    system: CountingSystem | Mapping[str, float] | str,
    *,
    progress: Progress | None = None,
) -> IndexPlays:
    """Work out the count at which each play of basic strategy, and insurance, changes.

    The most valuable come first: for the system's ramp if it has one, and for the rules'
    penetration, or else 75%. It needs the extra ``analysis``, and takes some seconds.

    :param rules: The game.
    :param system: A counting system, or its name or tags. Its mode and rounding are followed.
    :param progress: Called with the work done and the work in all, as the work goes.
    """
    checks.instance(rules, Rules, "rules")
    counting = system if isinstance(system, CountingSystem) else CountingSystem(system)
    if rules.infinite_deck:
        raise InputError("with infinite_deck no count can change a play")
    if len({card_tags(counting)[card] for card in makeup_of(rules).deck}) == 1:
        raise InputError("these tags are all alike, so they tell nothing of the shoe")
    with reporting(progress):
        return _index_plays(rules, counting)


@lru_cache(maxsize=16)
def _index_plays(rules: Rules, system: CountingSystem) -> IndexPlays:
    require_extra("analysis")
    from .index_gains import IndexFinder

    return IndexPlays(sorted(IndexFinder(rules, system).plays(), key=lambda play: -play.gain))
