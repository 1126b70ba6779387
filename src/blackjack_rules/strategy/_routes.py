"""Every hand that a box can come to hold, and the cards and actions that lead to each.

It is found by asking the rule functions, so a new rule reaches the drills by itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import product
from random import Random
from typing import NamedTuple

from .._options.options import makeup_of
from .._options.rules import Rules
from .._rulebook import hand as book
from .._rulebook.hand import Face, HandState, Setting, Status
from .._values.actions import Action
from .._values.cards import Card
from ._rows import Row, rows_of, worth_rows_of


class Spot(NamedTuple):
    """A hand in its box, and what it may do there."""

    hand: HandState
    hands_in_box: int
    legal: tuple[Action, ...]

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows that fit it, in the order that they are tried."""
        return worth_rows_of(self.hand) if Action.SWITCH in self.legal else rows_of(self.hand)


class Step(NamedTuple):
    """The deal, or an action, and the cards that it brings."""

    action: Action | None
    faces: tuple[Face, ...]
    to_new_hand: bool = False  # After a split, play goes on with the hand on the right.


def plain_face(rules: Rules, card: Card) -> Face:
    """Return a card's face without its bonus marks, which change what it pays and not its moves."""
    return book.face_of(rules, card)._replace(marks=())


def faces_in(rules: Rules) -> list[Face]:
    """Return each plain face that the game's decks hold."""
    return list(dict.fromkeys(plain_face(rules, card) for card in makeup_of(rules).deck))


class Routes:
    """The spots of one game. ``table`` is the setting of a box that has not split."""

    def __init__(self, rules: Rules, table: Setting) -> None:
        self._rules, self._table, self._faces = rules, table, faces_in(rules)
        self._add_card = cache(partial(book.add_card, rules))
        self._spot = cache(self._new_spot)
        self._ways_in: dict[Spot, list[tuple[Spot | None, Step]]] = defaultdict(list)
        for spot, step in self._deals():
            self._ways_in[spot].append((None, step))
        spots = list(self._ways_in)
        for spot in spots:  # The list grows as new spots are found.
            for after, step in self._moves(spot):
                if after not in self._ways_in:
                    spots.append(after)
                self._ways_in[after].append((spot, step))
        self.by_row: dict[Row, list[Spot]] = {}
        for spot in spots:
            for row in spot.rows:
                self.by_row.setdefault(row, []).append(spot)

    def _new_spot(self, hand: HandState, hands_in_box: int) -> Spot:
        table = self._table._replace(has_room=hands_in_box < self._rules.max_hands)
        return Spot(hand, hands_in_box, book.legal_actions(self._rules, hand, table))

    def _deals(self) -> Iterator[tuple[Spot, Step]]:
        for first, second in product(self._faces, repeat=2):
            hand = self._add_card(self._add_card(HandState(), first), second)
            yield self._spot(hand, 1), Step(None, (first, second))
            if offer := book.switch_offer(self._rules, hand, hand):
                answers = Action.DECLINE, offer
                yield Spot(hand, 1, answers), Step(None, (first, second))
                # Where a switch makes other hands of the same cards, they have a worth too.
                if (made := book.switched(self._rules, hand, hand)) != hand:
                    yield Spot(made, 1, answers), Step(offer, (first, second))

    def _moves(self, spot: Spot) -> Iterator[tuple[Spot, Step]]:
        for action in () if Action.SWITCH in spot.legal else spot.legal:
            move = book.move(self._rules, spot.hand, action)
            hands = [move.hand, move.new_hand] if move.new_hand else [move.hand]
            for (place, hand), face in product(enumerate(hands), self._faces if move.draws else ()):
                after = self._add_card(hand, face)
                if after.status in (Status.OPEN, Status.DOUBLED, Status.REVIEWING):
                    in_box = spot.hands_in_box + len(hands) - 1
                    yield self._spot(after, in_box), Step(action, (face,), to_new_hand=place > 0)

    def route(self, goal: Spot, stock: Mapping[Face, int], chance: Random) -> list[Step] | None:
        """Pick steps from the deal to a spot that need no more cards than ``stock`` has."""
        dead_ends: set[tuple[Spot, tuple[Face, ...]]] = set()

        def back_from(spot: Spot, used: tuple[Face, ...]) -> list[Step] | None:
            if (spot, used) in dead_ends:
                return None
            ways = self._ways_in[spot]
            for before, step in chance.sample(ways, len(ways)):
                needed = tuple(sorted(used + step.faces))
                if all(count <= stock[face] for face, count in Counter(needed).items()):
                    earlier = [] if before is None else back_from(before, needed)
                    if earlier is not None:
                        return [*earlier, step]
            dead_ends.add((spot, used))
            return None

        return back_from(goal, ())


routes_of = lru_cache(maxsize=8)(Routes)
