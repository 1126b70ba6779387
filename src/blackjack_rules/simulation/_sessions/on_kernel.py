"""Sessions on the compiled path, where the kernel plays each round from a purse."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from .._compiled import kernel
from .._compiled.compiling import Compiled, inlined
from .._compiled.shoe import new_shoe, shuffle, stir
from .._compiled.tables import Tables, build_tables, nets_on
from .ledger import BALANCE, ENDING, Limits, enter_round, open_ledger, size_of, stake_of
from .plan import Plan
from .progressions import next_place, step_at

for _shared in (open_ledger, stake_of, enter_round, step_at, next_place):
    inlined(_shared)


@Compiled
def _play_sessions(
    tables: Tables,
    limits: Limits,
    chip: float,
    shoes: Any,
    felts: Any,
    purses: Any,
    tally: Any,
    ledgers: Any,
) -> None:
    """Play a session into each ledger. The shoe, felt and purse are each an array of one record."""
    shoe, felt, purse = shoes[0], felts[0], purses[0]
    period = len(tables.nets) - 1
    stir(shoe)
    whole_at_start = kernel.whole_count_now(tables, shoe)
    for session in range(len(ledgers)):
        ledger, place = ledgers[session], 0
        shuffle(shoe)
        open_ledger(limits, ledger)
        while not ledger[ENDING]:
            level = tables.levels[kernel.start_round(tables, shoe, whole_at_start)]
            units = level.wagered / limits.boxes
            purse.stake = stake = stake_of(limits, ledger, units * step_at(limits.ladder, place))
            purse.spare = ledger[BALANCE] - stake * limits.boxes
            chips = stake / chip
            purse.periods = periods = np.floor(chips / period)
            purse.rest = chips - periods * period
            net = kernel.play_round(tables, shoe, felt, level, tally, purse)
            enter_round(limits, ledger, stake, net)
            place = next_place(limits.ladder, place, net)
            if kernel.is_retired(tables, shoe):
                shuffle(shoe)


@lru_cache(maxsize=8)
def _tables_of(plan: Plan) -> Tables:
    """Return the job's tables, with the nets in ticks on each stake from no chips to a period."""
    chip = float(plan.chip / plan.tick)
    stakes = chip * np.arange(plan.period + 1)
    # With no chips the nets are 0, whichever stake they are worked out for.
    in_stakes = [nets_on(plan.job.rules, plan.amount(stake or chip)) for stake in stakes]
    nets, insurance_nets = (
        np.rint(stakes[:, None] * each) for each in zip(*in_stakes, strict=True)
    )
    tables = build_tables(plan.job, may_run_short=True)
    return tables._replace(nets=nets, insurance_nets=insurance_nets)


def play_chunk(
    plan: Plan, seed: bytes, sessions: int, script: Sequence[int] = ()
) -> "array[float]":
    """Play some sessions, and return their ledgers one after another.

    The cards of ``script`` are dealt first, which is how the two paths are compared.
    """
    tables, limits = _tables_of(plan), plan.limits
    ladder: Any = limits.ladder._replace(steps=np.array(limits.ladder.steps))  # type: ignore[arg-type]
    marks: Any = np.array(limits.marks)
    ledgers = np.zeros((sessions, size_of(limits)))
    _play_sessions(
        tables,
        limits._replace(marks=marks, ladder=ladder),
        float(plan.chip / plan.tick),
        new_shoe(tables, seed, script),
        np.zeros(1, kernel.FELT),
        np.zeros(1, kernel.PURSE),
        kernel.new_tally(tables),
        ledgers,
    )
    return array("d", ledgers.tobytes())
