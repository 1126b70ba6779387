"""A live round's steps or points, numbered so that no number is used for two states.

Both count what has been entered. A correction enters nothing, and a rewind takes entries back, so
the counts alone would let a late click or a repeated card through. The numbers therefore skip past
all those that the host has already been given.
"""

from bisect import bisect_left, bisect_right
from typing import NamedTuple


class Numbering(NamedTuple):
    """It turns a count of entries into the number that the host sees, and back."""

    skips: tuple[int, ...] = ()  # The count at which each number was skipped, in order.
    lowest_free: int = 0  # Above every number of a state that was corrected or taken back.

    def first(self, count: int) -> int:
        """Return the number that the round had on reaching a count."""
        return count + bisect_left(self.skips, count)

    def latest(self, count: int) -> int:
        """Return the last number that the round had at a count."""
        return count + bisect_right(self.skips, count)

    def count_at(self, number: int) -> int:
        return bisect_right(range(number + 1), number, key=self.first) - 1

    def up_to(self, count: int) -> "Numbering":
        """Return the numbering as it was at an earlier count."""
        return Numbering(self.skips[: bisect_right(self.skips, count)])

    def withdrawn(self, count: int, back_to: int) -> "Numbering":
        """Go back from a count, and keep the numbers that were used from being used again."""
        lowest_free = max(self.lowest_free, self.latest(count) + 1)
        return Numbering(self.up_to(back_to).skips, lowest_free)

    def renewed(self, count: int) -> "Numbering":
        """Skip to a number that has never been used, if the present one has."""
        return Numbering(self.skips + (count,) * (self.lowest_free - self.latest(count)))
