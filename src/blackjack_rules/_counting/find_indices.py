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
    """Work out the counts at which to leave basic strategy, and at which to take insurance.

    The plays that gain most come first. A gain depends on how much is bet and how deep the shoe is
    dealt, so it is worked out for the system's ramp and the rules' ``penetration``. If the rules
    set no penetration, 75% is assumed. This needs the extra ``analysis``, and takes some seconds.

    :param rules: The game.
    :param system: A counting system, or its name or tags. The indices are true counts or running
        counts, as the system's ``mode`` says, and they allow for its ``rounding``.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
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
