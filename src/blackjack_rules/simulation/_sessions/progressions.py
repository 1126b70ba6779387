"""Betting progressions: how the stake follows wins and losses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import Final, Literal, NamedTuple, TypeAlias

import attrs

from ..._base import checks
from ..._base.errors import InputError
from ..._base.records import Record
from ..._base.text import show
from ..._options.option_values import one_of

Move: TypeAlias = int | Literal["restart"]
Then: TypeAlias = Literal["restart", "stay", "double", "add_one", "add_last_two"]
StepFunction: TypeAlias = Callable[[Sequence[Decimal], Decimal], int | Decimal]

LARGEST_STEP = 10**15  # No stake is larger, so steps need grow no further.
_LONGEST_MOVE = 1000
_FAR = 10**12  # More places than any session can move.


@attrs.frozen(init=False, slots=False)
class Progression(Record):
    """A list of stakes, and how a win or a loss moves the player along it.

    A session starts at the first step. After a round with a net of 0 it stays where it is.

    >>> martingale = Progression([1], after_loss=1, after_win="restart", then="double")
    >>> martingale == PROGRESSIONS["martingale"]
    True

    :param steps: The stakes, in base bets. The smallest must be 1.
    :param after_loss: How many steps to go on after a loss, or ``"restart"``. A negative number
        goes back, but never beyond the first step.
    :param after_win: The same, after a win.
    :param then: What comes after the last step. ``"restart"`` goes to the first, and ``"stay"``
        stays at the last. ``"double"``, ``"add_one"`` and ``"add_last_two"`` make further steps
        without end, each from those before it.
    """

    steps: tuple[int, ...]
    """The first stakes, in base bets."""
    after_loss: Move
    """How far a loss moves the player."""
    after_win: Move
    """How far a win moves the player."""
    then: Then
    """What comes after the last step."""

    def __init__(
        self, steps: Iterable[int], *, after_loss: Move, after_win: Move, then: Then = "restart"
    ) -> None:
        given = checks.items(steps, "steps")
        if not given:
            raise InputError("steps must hold at least one stake, such as [1, 2, 4]")
        self.__attrs_init__(
            tuple(checks.whole_number(step, "each step", 1, LARGEST_STEP) for step in given),
            _read_move(after_loss, "after_loss"),
            _read_move(after_win, "after_win"),
            one_of(Then)(then, "then"),  # type: ignore[arg-type]
        )
        if min(self.steps) > 1:
            raise InputError(
                f"steps are in base bets, not money, so the smallest must be 1, not "
                f"{min(self.steps)}: to stake 10, 20 and 40, write [1, 2, 4] with bet=10"
            )


def _read_move(move: object, what: str) -> Move:
    if isinstance(move, str) and move == "restart":
        return "restart"
    return checks.whole_number(move, f"{what}, unless 'restart',", -_LONGEST_MOVE, _LONGEST_MOVE)


PROGRESSIONS: Final[Mapping[str, Progression]] = MappingProxyType(
    {
        "martingale": Progression([1], after_loss=1, after_win="restart", then="double"),
        "dalembert": Progression([1], after_loss=1, after_win=-1, then="add_one"),
        "fibonacci": Progression([1, 1], after_loss=1, after_win=-2, then="add_last_two"),
        "paroli": Progression([1, 2, 4], after_loss="restart", after_win=1),
        "1-3-2-6": Progression([1, 3, 2, 6], after_loss="restart", after_win=1),
    }
)
FLAT = Progression([1], after_loss=0, after_win=0)


def find_progression(name: str) -> Progression:
    """Return the progression of a name, however it is spelt: "D'Alembert" is ``dalembert``."""
    for known, progression in PROGRESSIONS.items():
        if list(filter(str.isalnum, name.lower())) == list(filter(str.isalnum, known)):
            return progression
    hint = checks.did_you_mean(name, PROGRESSIONS)
    raise InputError(
        f"unknown progression {show(name)}{hint}: the progressions are {', '.join(PROGRESSIONS)}"
    )


class Ladder(NamedTuple):
    """A progression in numbers alone, for both paths. A *place* counts the steps from 0."""

    steps: Sequence[float]
    rise: float  # What each place beyond those adds.
    after_loss: int
    after_win: int
    last_place: int
    after_last: int  # The place to which a move beyond the last one leads.


def ladder_of(progression: Progression) -> Ladder:
    """Write a progression out in numbers."""
    steps, then = list(progression.steps), progression.then
    while then in ("double", "add_last_two") and steps[-1] < LARGEST_STEP:
        steps.append(2 * steps[-1] if then == "double" else sum(steps[-2:]))
    last_place = len(steps) - 1 if then in ("restart", "stay") else _FAR
    return Ladder(
        steps=tuple(map(float, steps)),
        rise=float(then == "add_one"),
        after_loss=-_FAR if progression.after_loss == "restart" else progression.after_loss,
        after_win=-_FAR if progression.after_win == "restart" else progression.after_win,
        last_place=last_place,
        after_last=0 if then == "restart" else last_place,
    )


def step_at(ladder: Ladder, place: int) -> float:
    """Return the stake at a place, in base bets."""
    listed = min(place, len(ladder.steps) - 1)
    return ladder.steps[listed] + ladder.rise * (place - listed)


def next_place(ladder: Ladder, place: int, net: float) -> int:
    """Return the place after a round."""
    place = max(place + (net < 0) * ladder.after_loss + (net > 0) * ladder.after_win, 0)
    return place if place <= ladder.last_place else ladder.after_last
