"""Who played a round, for its picture and its history. Only a shared table knows."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple


class Player(NamedTuple):
    """Someone who has boxes in a round."""

    name: str  # As it is to be shown, so two players may have the same.
    boxes: tuple[int, ...]
    net: Decimal | None  # Only a round that is settled, and not void, has one.
    has_a_decision: bool


def names_by_box(players: Sequence[Player]) -> dict[int, str]:
    return {box: player.name for player in players for box in player.boxes}
