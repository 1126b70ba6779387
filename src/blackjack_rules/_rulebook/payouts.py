"""Who wins, at what odds, and how much comes back."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

import attrs

from .._rules.rules import Rules
from .._things import money
from .dealer import ENDINGS, NATURAL, Ending, Need
from .hand import HandState, Status, is_charlie

INSURED_SHARE = Fraction(1, 2)


class Outcome(StrEnum):
    """How a wager ended. Insurance ends as ``WIN``, ``LOSE`` or ``VOID``."""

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


@attrs.frozen(cache_hash=True)
class Result:
    """An outcome, and what it gains for each unit staked."""

    outcome: Outcome
    odds: Fraction | int


VOID = Result(Outcome.VOID, 0)
_WIN, _PUSH, _LOSE = Result(Outcome.WIN, 1), Result(Outcome.PUSH, 0), Result(Outcome.LOSE, -1)
_BUST, _PUSH_22 = Result(Outcome.BUST, -1), Result(Outcome.PUSH_22, 0)


def result(rules: Rules, hand: HandState, dealer: Ending) -> Result:
    """Decide a finished hand by the first line that fits it (T1 to T11)."""
    if hand.status is Status.BUST:
        return _BUST
    if hand.status is Status.EVEN_MONEY:
        return Result(Outcome.EVEN_MONEY, 1)
    if hand.status is Status.SURRENDERED and not (rules.surrender == "late" and dealer.is_natural):
        return Result(Outcome.SURRENDER, Fraction(-1, 2))
    if hand.is_natural:
        return _PUSH if dealer.is_natural else Result(Outcome.BLACKJACK, rules.blackjack_pays)
    if dealer.is_natural:
        return _LOSE
    if is_charlie(rules, hand):
        return Result(Outcome.CHARLIE, 1)
    if dealer.total == 22 and rules.dealer_22_pushes:
        return _PUSH_22
    total = hand.total
    if dealer.total > 21 or dealer.total < total:
        return _WIN
    return _PUSH if dealer.total == total else _LOSE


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


def exact_return(result: Result, stakes: Sequence[Decimal | Fraction | int]) -> Fraction:
    """Return what a wager gives back, its stakes included, before any rounding."""
    return sum([Fraction(stake) for stake in stakes], Fraction()) * (1 + result.odds)


def amount_returned(rules: Rules, result: Result, stakes: Sequence[Decimal]) -> Decimal:
    """Return what a wager gives back, rounded down to the money unit if there is one (M1, M2)."""
    return money.round_down(exact_return(result, stakes), rules.money_unit)


def net_in_bets(
    rules: Rules, result: Result, stakes: Sequence[Fraction | int], bet: Decimal | None
) -> float:
    """Return a wager's net in opening bets, rounded as it is paid only if the bet is known."""
    back = exact_return(result, stakes)
    if bet is not None:
        back = Fraction(money.round_down(back * Fraction(bet), rules.money_unit)) / Fraction(bet)
    return float(back - sum(stakes))


def insured_share(rules: Rules, bet: Decimal | None) -> Fraction:
    """Return the insurance stake in opening bets, rounded only if the bet is known."""
    return INSURED_SHARE if bet is None else Fraction(insurance_stake(rules, bet)) / Fraction(bet)


def unrounded_bet(rules: Rules) -> Decimal:
    """Return a bet on which no payout is rounded."""
    return money.times(rules.money_unit, 2 * rules.blackjack_pays.denominator) or Decimal(1)
