"""What a player can do, and the error for what they cannot."""

from enum import StrEnum

from .._base.errors import BlackjackError
from .._base.reasons import Reason


class Action(StrEnum):
    """A player's decision, such as to hit or to stand.

    Any method that takes an action also takes its string, so ``"hit"`` will do for ``Action.HIT``.
    Legal actions always come in the order listed here.
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    POWER_DOUBLE = "power_double"
    KEEP = "keep"
    REPLACE = "replace"
    POWER_SPLIT = "power_split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even_money"
    DECLINE = "decline"
    RESCUE = "rescue"
    SWITCH = "switch"


SPLITS = frozenset({Action.SPLIT, Action.POWER_SPLIT})
# Every decision has one of these, which stakes nothing more.
DEFAULT_ACTIONS = (Action.DECLINE, Action.KEEP, Action.STAND)


class IllegalActionError(BlackjackError, ValueError):
    """An action is not legal now."""

    action: str
    """The action that was asked for."""
    reason: Reason
    """Why it was refused."""
    legal_actions: tuple[Action, ...]
    """The actions that are legal instead."""

    def __init__(
        self, action: str, reason: Reason, legal_actions: tuple[Action, ...], **facts: str
    ) -> None:
        self.action = action
        self.reason = reason
        self.legal_actions = legal_actions
        legal = ", ".join(legal_actions) or "none"
        super().__init__(
            f"cannot {action}: {reason.text} (legal actions: {legal})",
            action=str(action),
            legal_actions=list(map(str, legal_actions)),
            reason=reason,
            **facts,
        )
