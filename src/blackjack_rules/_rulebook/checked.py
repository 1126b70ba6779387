"""The rule functions, with a check of what their readers take for granted.

The engine, ``settle``, the analysis and the kernel all get their answers through here. So a new
rule that they could not follow is refused by name, and is never played or priced wrongly.
"""

from fractions import Fraction
from typing import NoReturn

from .._base.errors import RulesError
from .._options.option_values import has_finite_decimals, ratio_text
from .._options.rules import Rules
from .._values.actions import Action
from . import dealer, hand, payouts
from .dealer import ENDINGS, MOST_POINTS_DRAWN_TO, DealerState, Ending
from .hand import HandState, Move, Price, Setting, Status
from .payouts import Result


def legal_actions(rules: Rules, state: HandState, table: Setting) -> tuple[Action, ...]:
    """Return what a hand may do. One that has a decision must always be able to stop."""
    actions = hand.legal_actions(rules, state, table)
    if not hand.is_finished(rules, state) and hand.why_not_stop(rules, state, table):
        _refuse(
            f"a hand of {state.total} may neither stand nor keep its card",
            "time-outs, charts and settle all need a way to stop",
        )
    return actions


def move(rules: Rules, state: HandState, action: Action) -> Move:
    """Return an action's effect, which the engine must be able to copy with cards and money."""
    made = hand.move(rules, state, action)
    if not made.draws and not hand.is_finished(rules, made.hand):
        _refuse(f"{action} draws no card and leaves the hand unfinished", "play could not go on")
    if made.hand.status is not Status.BUST and not _keeps_its_cards(state, made):
        _refuse(
            f"{action} changes a hand's cards",
            "a move may only discard the last of three or more, or part two into two hands",
        )
    if not _stakes_its_price(state, made):
        _refuse(f"{action} changes a hand's stakes", "they must follow from the move's price")
    return made


def _keeps_its_cards(before: HandState, made: Move) -> bool:
    if made.new_hand:
        return (before.size, made.hand.size, made.new_hand.size) == (2, 1, 1) and made.draws
    if made.discards:
        return made.hand.size == before.size - 1 >= 2
    return (made.hand.size, made.hand.total) == (before.size, before.total)


def _stakes_its_price(before: HandState, made: Move) -> bool:
    added = made.hand.riding - before.riding
    if made.new_hand:
        return (made.price, added, made.new_hand.riding) == (Price.BET, 0, 1)
    if made.price is Price.RIDING:
        return added == before.riding and not made.discards
    return made.price is Price.NOTHING and added == 0


def result(rules: Rules, state: HandState, ending: Ending) -> Result:
    """Decide a finished hand, at odds that can be paid exactly unless there is a money unit."""
    decided = payouts.result(rules, state, ending)
    odds = decided.odds
    if isinstance(odds, Fraction) and not rules.money_unit and not has_finite_decimals(odds):
        raise RulesError([("money_unit", f"odds of {ratio_text(odds)} need one to be paid")])
    return decided


def dealer_draws(rules: Rules, state: DealerState) -> bool:
    """Whether the dealer draws, where every ending has to be one that the odds are kept for."""
    draws = dealer.draws(rules, state)
    if draws and state.hard > MOST_POINTS_DRAWN_TO:
        _refuse(f"the dealer draws on hard {state.hard}", "that is above MOST_POINTS_DRAWN_TO")
    if not draws and state.ending not in ENDINGS:
        _refuse(f"the dealer stands on {state.total}", "that is not one of the dealer's ENDINGS")
    return draws


def _refuse(rule: str, why: str) -> NoReturn:
    raise RulesError([("", f"a rule by which {rule} cannot be followed: {why}")])
