"""What an action costs."""

from decimal import Decimal
from functools import lru_cache

import attrs

from .._base.actions import Action, Reason
from .._base.errors import AmountError
from .._base.records import Record
from .._rulebook import hand, payouts
from .._rulebook.graph import Graph, HandNode, cached_in_graph
from .._rulebook.hand import Price
from .._rules.rules import Rules
from .._things import money
from .._things.money import ZERO
from .bets import read_bet
from .settlement import Stake

# They are about a box, and are no move of a hand.
BOX_ANSWERS = frozenset({Action.INSURE, Action.DECLINE, Action.SWITCH})
_WALKING_AWAY = (Action.DECLINE, Action.KEEP, Action.STAND)


@attrs.frozen(slots=False)
class Choice(Record):
    """An action that a box may take, and its price."""

    action: Action
    """The action."""
    cost: Decimal
    """The further stake that it needs."""
    free: Decimal = ZERO
    """The free amount that the house adds, where it pays for the action."""
    can_be_less: bool = False
    """Whether the action may name an ``amount`` below its cost."""


@cached_in_graph
def choice_of(graph: Graph, node: HandNode, stake: Stake, bet: Decimal, action: Action) -> Choice:
    """Price a hand's legal action, in a box with this bet."""
    price = payouts.insurance_stake(graph.rules, bet) if action is Action.INSURE else ZERO
    if action not in BOX_ANSWERS:
        move, _ = node.moves[action]
        price = {Price.NOTHING: ZERO, Price.BET: bet, Price.RIDING: stake.riding}[move.price]
        if move.is_free:
            return Choice(action, ZERO, free=price)
    return Choice(action, price, can_be_less=hand.may_be_for_less(graph.rules, action))


@cached_in_graph
def choices_of(
    graph: Graph, node: HandNode, stake: Stake, bet: Decimal, actions: tuple[Action, ...]
) -> tuple[Choice, ...]:
    return tuple(choice_of(graph, node, stake, bet, action) for action in actions)


def read_less(rules: Rules, choice: Choice, amount: object) -> Decimal | None:
    """Check the amount named for an action. Returns it only if it is below the full one (X4)."""
    if not choice.can_be_less:
        message = f"cannot {choice.action} for an amount of your own: leave the amount out"
        raise AmountError(message, reason=Reason.NOT_FOR_LESS, action=str(choice.action))
    less, full = read_bet(rules, amount, "amount"), money.to_text(choice.cost)
    if less > choice.cost:
        message = f"amount must be at most {full}, not {money.to_text(less)}"
        raise AmountError(message, reason=Reason.ABOVE_FULL_AMOUNT, full_amount=full)
    return less if less < choice.cost else None


@lru_cache(maxsize=256)
def default_action(legal_actions: tuple[Action, ...]) -> Action | None:
    return next((action for action in _WALKING_AWAY if action in legal_actions), None)
