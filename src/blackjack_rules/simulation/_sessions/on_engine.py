"""Sessions on the engine path."""

from array import array
from collections.abc import Iterator, MutableSequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from ..._base import checks
from ..._base.errors import SimulationError
from ..._base.text import show
from ..._round.bets import read_bets
from ..._round.dealing import ShoePlay
from ..._values import money
from .._engine_path import Sitting
from .ledger import BALANCE, ENDING, enter_round, open_ledger, size_of, stake_of
from .plan import Plan
from .progressions import LARGEST_STEP, StepFunction, next_place, step_at


def play_chunk(plan: Plan, seed: bytes, sessions: int) -> "array[float]":
    """Play some sessions, and return their ledgers one after another."""
    sitting, ledgers = Sitting(plan.job, seed), array("d")
    for _ in range(sessions):
        ledger = [0.0] * size_of(plan.limits)
        for _ in play_session(plan, sitting, ledger):
            pass
        ledgers.extend(ledger)
    return ledgers


def play_session(
    plan: Plan, sitting: Sitting, ledger: MutableSequence[float]
) -> Iterator[ShoePlay]:
    """Play one session into a ledger, and yield each of its rounds."""
    job, limits = plan.job, plan.limits
    amount = lru_cache(maxsize=1024)(plan.amount)
    place = 0
    nets: list[Decimal] = []
    sitting.change_shoe()
    open_ledger(limits, ledger)
    while not ledger[ENDING]:
        others, own, units = job.seating(sitting.whole_count)
        if plan.function is None:
            step = units * step_at(limits.ladder, place)
        else:
            step = _ask(plan.function, nets, amount(ledger[BALANCE]))
        stake = stake_of(limits, ledger, step)
        bets = read_bets(job.rules, [job.bet] * others + [amount(stake)] * own)
        play = sitting.play(bets, {}, others, spare=amount(ledger[BALANCE] - own * stake))
        net = play.settlement.net if own and play.settlement else money.ZERO
        net_in_ticks = float(Fraction(net) / plan.tick)
        enter_round(limits, ledger, stake, net_in_ticks)
        place = next_place(limits.ladder, place, net_in_ticks)
        if plan.function is not None:
            nets.append(net)
        yield play


def _ask(function: StepFunction, nets: list[Decimal], bankroll: Decimal) -> int:
    """Return the step that a caller's function chooses."""
    try:
        chosen = function(nets, bankroll)
    except Exception as error:
        raise SimulationError(
            f"progression(nets, bankroll) raised {error!r} before round {len(nets) + 1}"
        ) from error
    # Arithmetic on the bankroll gives a Decimal.
    is_whole = isinstance(chosen, Decimal) and chosen.is_finite() and chosen == chosen.to_integral()
    step = chosen if is_whole else checks.integer(chosen)
    if step is None or step < 1:
        raise SimulationError(
            f"the progression must return a whole number of base bets from 1 up, not {show(chosen)}"
        )
    return int(min(step, LARGEST_STEP))
