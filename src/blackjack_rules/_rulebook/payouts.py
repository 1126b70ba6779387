"""Who wins, at what odds, and how much comes back."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from .._options.options import all_odds, natural_always_wins
from .._options.rules import Rules
from .._values import money
from .._values.pay_lines import Counted, PayLine, best_line, fitting_lines
from .dealer import ENDINGS, NATURAL, Ending, Need, is_push_22
from .hand import HandState, Status, is_charlie

Number: TypeAlias = Decimal | Fraction | int

INSURED_SHARE = Fraction(1, 2)


class Outcome(StrEnum):
    """How a wager ended. Insurance and side bets end as ``WIN``, ``LOSE`` or ``VOID``.

    A side bet that is returned ends as ``PUSH``.
    """

    BLACKJACK = "blackjack"
    WIN = "win"
    CHARLIE = "charlie"
    EVEN_MONEY = "even_money"
    PUSH = "push"
    PUSH_22 = "push_22"
    SURRENDER = "surrender"
    LOSE = "lose"
    BUST = "bust"
    VOID = "void"
    RESCUE = "rescue"


class Result(NamedTuple):
    """An outcome, and what it gains for each unit staked."""

    outcome: Outcome
    odds: Fraction | int
    line: str | None = None  # The pay line that set the odds.
    spared: int = 0  # How many of the last stakes come back as they are.


_WIN, _PUSH, _LOSE = Result(Outcome.WIN, 1), Result(Outcome.PUSH, 0), Result(Outcome.LOSE, -1)
_BUST, _PUSH_22 = Result(Outcome.BUST, -1), Result(Outcome.PUSH_22, 0)
_WINS = (Outcome.WIN, Outcome.CHARLIE, Outcome.BLACKJACK)
_DEALER_BUST = ENDINGS[-1]


def result(rules: Rules, hand: HandState, dealer: Ending) -> Result:
    """Decide a finished hand, with any bonus that raises its odds or makes it win (L2, L6)."""
    if dealer.is_natural and rules.original_bets_only and (hand.doubles or hand.is_split):  # V5
        return Result(Outcome.LOSE, -1, spared=hand.doubles) if hand.holds_bet else _PUSH
    usual = _usual_result(rules, hand, dealer)
    if not hand.marks or hand.status > Status.STOOD:  # No line fits a double, or a hand given up.
        return usual
    cards = Counted(hand.hard, hand.total, hand.size, hand.is_natural, hand.is_split)
    lines = fitting_lines(rules.bonuses, hand.marks, cards)
    if always := best_line(line for line in lines if line.always):
        usual = _usual_result(rules, hand, _DEALER_BUST)._replace(line=always.name)
    best = best_line(lines)
    if best and usual.outcome in _WINS and best.pays > usual.odds:
        return Result(usual.outcome, best.pays, best.name)
    return usual


def _usual_result(rules: Rules, hand: HandState, dealer: Ending) -> Result:
    """Decide a finished hand by the first line that fits it (T1 to T11, V2 to V4, V7, X3)."""
    if hand.status > Status.STOOD:
        if hand.status is Status.BUST:
            return _BUST
        if hand.status is Status.EVEN_MONEY:
            return Result(Outcome.EVEN_MONEY, 1)
        if hand.status is Status.RESCUED:
            return Result(Outcome.RESCUE, -1, spared=1)
        is_too_late = rules.surrender == "late" and dealer.is_natural
        return _LOSE if is_too_late else Result(Outcome.SURRENDER, Fraction(-1, 2))
    total = hand.total
    if total == 21 and hand.is_natural:
        is_tied = dealer.is_natural and not natural_always_wins(rules)
        return _PUSH if is_tied else Result(Outcome.BLACKJACK, rules.blackjack_pays)
    if total == 21 and rules.twenty_one_wins:
        return _WIN
    if dealer.is_natural:
        return _tie(rules) if total == 21 and rules.natural_ties_21 else _LOSE
    if is_charlie(rules, hand):
        return Result(Outcome.CHARLIE, 1)
    if is_push_22(rules, dealer):
        return _PUSH_22
    if dealer.total > 21 or dealer.total < total:
        return _WIN
    return _tie(rules) if dealer.total == total else _LOSE


def _tie(rules: Rules) -> Result:
    return _LOSE if rules.dealer_wins_ties else _PUSH


def side_bet_result(line: PayLine | None) -> Result:
    """Decide a side bet by the line that its cards fit, if any (L4, L7)."""
    if line is None:
        return _LOSE
    return Result(Outcome.WIN if line.pays else Outcome.PUSH, line.pays, line.name)


def insurance_result(dealer: Ending) -> Result:
    """Decide insurance, which wins 2 to 1 on a dealer natural (T12)."""
    return Result(Outcome.WIN, 2) if dealer.is_natural else _LOSE


def need_of(decide: Callable[[Ending], Result]) -> Need:
    """Tell how much of the dealer's hand a wager has to see, by what could change it (E2, E3)."""
    usual, *others = (decide(ending) for ending in ENDINGS if ending is not NATURAL)
    if any(other != usual for other in others):
        return Need.PLAYED_OUT
    return Need.NOTHING if decide(NATURAL) == usual else Need.NATURAL_OR_NOT


INSURANCE_NEED = need_of(insurance_result)


def insurance_stake(rules: Rules, bet: Decimal) -> Decimal:
    """Return half the bet, rounded down. With nothing left, none is offered (D3, M2)."""
    return money.round_down(Fraction(bet) * INSURED_SHARE, rules.money_unit)


def exact_return(result: Result, stakes: Sequence[Number], free: Number = 0) -> Fraction:
    """Return what a wager gives back, its stakes included, before any rounding.

    A free amount is paid at the odds of a win, and is never lost or returned (X5).
    """
    amounts = [Fraction(stake) for stake in stakes]
    at_risk = sum(amounts[: len(amounts) - result.spared])
    return sum(amounts) + at_risk * result.odds + Fraction(free) * max(result.odds, 0)


def amount_returned(
    money_unit: Decimal, result: Result, stakes: Sequence[Decimal], free: Decimal
) -> Decimal:
    """Return what a wager gives back, rounded down to the money unit if there is one (M1, M2)."""
    return money.round_down(exact_return(result, stakes, free), money_unit)


def net_in_bets(
    rules: Rules,
    bet: Decimal | None,
    result: Result,
    stakes: Sequence[Fraction | int],
    free: Number = 0,
) -> float:
    """Return a wager's net in opening bets, rounded as it is paid only if the bet is known."""
    back = exact_return(result, stakes, free)
    if bet is not None:
        back = Fraction(money.round_down(back * Fraction(bet), rules.money_unit)) / Fraction(bet)
    return float(back - sum(stakes))


def insured_share(rules: Rules, bet: Decimal | None) -> Fraction:
    """Return the insurance stake in opening bets, rounded only if the bet is known."""
    return INSURED_SHARE if bet is None else Fraction(insurance_stake(rules, bet)) / Fraction(bet)


def unrounded_bet(rules: Rules) -> Decimal:
    """Return a bet on which no payout is rounded."""
    parts = math.lcm(*(odds.denominator for _, odds in all_odds(rules)))
    return money.times(rules.money_unit, 2 * parts) or Decimal(1)
