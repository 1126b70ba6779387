"""The library's errors, and its one warning."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from .reasons import Reason
from .text import clip, show


class BlackjackError(Exception):
    """The base of all the library's errors. A call that raises one has changed nothing."""

    reason: Reason | None = None
    """A stable code for the cause. Every error that a player could cause has one."""
    facts: Mapping[str, Any] = MappingProxyType({})
    """The values that a translated message needs, ready for :func:`json.dumps`."""

    def __init__(self, *args: object, reason: Reason | None = None, **facts: object) -> None:
        super().__init__(*args)
        self.facts = facts
        if reason:
            self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        # The default would call __init__ with the message in place of the facts.
        return BlackjackError._blank, (type(self), self.args), self.__dict__

    @staticmethod
    def _blank(kind: type["BlackjackError"], args: tuple[object, ...]) -> "BlackjackError":
        error = kind.__new__(kind)
        error.args = args
        return error


class InputError(BlackjackError, ValueError, TypeError):
    """An argument has the wrong type or value."""

    reason: Reason = Reason.BAD_INPUT


class CardError(InputError):
    """Something is not a card, or the cards cannot come from the shoe."""

    reason = Reason.NOT_A_CARD


class AmountError(InputError):
    """Something is not an amount of money that can be used here."""

    reason = Reason.NOT_AN_AMOUNT


class SettlementError(InputError):
    """What was given to :func:`settle` is not a round that could have finished under the rules."""


class CorrectionError(InputError):
    """A card of a :class:`LiveRound` cannot be corrected without changing what came after it."""

    reason = Reason.CHANGES_LATER_PLAY
    point: int
    """The point to :meth:`~LiveRound.rewind` to. The correction is accepted from there."""

    def __init__(self, cause: str, point: int) -> None:
        self.point = point
        super().__init__(f"{cause}: go back to point {point} with rewind({point})", point=point)


class SaveError(BlackjackError, ValueError):
    """A save is damaged, inconsistent, too large or from a newer release."""


MOST_SHOWN = 8  # Problems in one message.


class _ProblemsError(InputError):
    problems: tuple[tuple[str, str], ...]
    """Every problem that was found, as a pair of its place and its cause.

    The place is empty where the problem is with the input as a whole.
    """
    source: str | None
    """The file that was being read, if any."""

    def __init__(self, problems: Iterable[tuple[str, str]], source: str | None = None) -> None:
        self.problems = tuple(problems)
        self.source = source
        shown, rest = self.problems[:MOST_SHOWN], self.problems[MOST_SHOWN:]
        parts = [
            f"{clip(place)}: {clip(cause, 300)}" if place else clip(cause, 300)
            for place, cause in shown
        ]
        if rest:
            parts.append(f"and {len(rest)} more")
        text = "; ".join(parts)
        super().__init__(f"{clip(source, 200)}: {text}" if source else text)


class RulesError(_ProblemsError):
    """Rule options, or a rules file, cannot be used. Each problem names its key."""


class ChartError(_ProblemsError):
    """A strategy chart cannot be used. Each problem names its row and column."""


class TableError(BlackjackError, ValueError):
    """A table cannot carry out a command now."""

    reason: Reason
    """Why it was refused."""

    def __init__(self, reason: Reason, detail: str = "", **facts: object) -> None:
        self.reason = reason
        super().__init__(
            f"{reason.text} ({detail})" if detail else reason.text, reason=reason, **facts
        )


class StaleStepError(BlackjackError):
    """A call named a step that is not the current one, as when a click arrives twice."""

    reason = Reason.STALE_STEP
    step: int
    """The step that the caller gave."""
    current_step: int
    """The step that the round or table is at."""

    def __init__(self, step: int, current_step: int) -> None:
        self.step = step
        self.current_step = current_step
        super().__init__(
            f"step {show(step)} is stale: the current step is {current_step}",
            current_step=current_step,
        )


class EmptyShoeError(BlackjackError):
    """A card is needed and the shoe has none."""

    reason = Reason.EMPTY_SHOE


class TooEarlyError(BlackjackError):
    """What was asked for is unknown or secret until the round or the shoe is finished."""

    reason = Reason.TOO_EARLY


class SimulationError(BlackjackError):
    """A simulation failed: its strategy raised or chose an illegal action, or a worker died."""


class MissingExtraError(BlackjackError, ImportError):
    """A feature needs an optional extra that is not installed."""

    extra: str
    """The name of the extra."""

    def __init__(self, extra: str, package: str) -> None:
        self.extra = extra
        super().__init__(
            f"this needs {package}: install blackjack-rules with the extra {extra!r}, "
            f'as "blackjack-rules[{extra}]"'
        )


class BlackjackWarning(UserWarning):
    """A call went through and its result is right, but there is something to know about it."""


def warn(message: str) -> None:
    """Warn from the nearest line that is outside the library."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("blackjack_rules."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, BlackjackWarning, stacklevel=level)
