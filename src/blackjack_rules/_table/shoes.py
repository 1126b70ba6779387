"""A table's shoes: the one in use, the next, and the secrets of those that are retired."""

import attrs

from .._base import checks
from .._base.errors import InputError, TableError, warn
from .._base.reasons import Reason
from .._options.options import makeup_of
from .._options.rules import Rules
from .._round.dealing import check_shoe
from .._values.fairness import Reveal, reveal, warn_of_revealed_seed
from .._values.shoe import Shoe, is_newly_shuffled, open_shoe, reseeded
from .._values.shuffle import derive_seed, to_seed

REMEMBERED_SHOES = 1000


@attrs.frozen(kw_only=True, repr=False)
class Shoes:
    rules: Rules
    shoe: Shoe  # For the next deal. While a round is in play, the one that it was dealt from.
    last_reveal: Reveal | None = None
    table_seed: bytes | None  # Only where the host gave one.
    shoes_made: int
    # Drawn one shoe ahead, so that a save fixes the next card even across a shuffle.
    next_seed: bytes
    revealed: tuple[str, ...] = ()  # The latest shoes' commitments. Saves do not keep them.

    @staticmethod
    def open(rules: Rules, seed: object) -> "Shoes":
        table_seed = None if seed is None else to_seed(seed)
        first, second = (_shoe_seed(table_seed, number) for number in (0, 1))
        shoe = rules.new_shoe(first)
        return Shoes(rules=rules, shoe=shoe, table_seed=table_seed, shoes_made=1, next_seed=second)

    def with_player_seed(self, player_seed: str) -> "Shoes":
        if not is_newly_shuffled(self.shoe):
            raise TableError(Reason.SHOE_IN_USE, "change the shoe first")
        return attrs.evolve(self, shoe=reseeded(self.shoe, player_seed))

    def changed(self, shoe: Shoe | None) -> "Shoes":
        """Retire the shoe, for the one given or else a new one."""
        # An unused shoe has nothing to prove, and must not push out a reveal that has.
        retired = self._revealing() if self.shoe.remaining < self.shoe.size else self
        if shoe is not None:
            retired._check(checks.instance(shoe, Shoe, "shoe"))
            return attrs.evolve(retired, shoe=shoe)
        return attrs.evolve(
            retired,
            shoe=self.rules.new_shoe(self.next_seed),
            shoes_made=self.shoes_made + 1,
            next_seed=_shoe_seed(self.table_seed, self.shoes_made + 1),
        )

    def _revealing(self) -> "Shoes":
        earlier = (self.last_reveal.commitment,) if self.last_reveal else ()
        revealed = (earlier + self.revealed)[:REMEMBERED_SHOES]
        return attrs.evolve(self, last_reveal=reveal(self.shoe), revealed=revealed)

    def _check(self, shoe: Shoe) -> None:
        order, makeup = open_shoe(shoe).order, makeup_of(self.rules)
        if order.seed and order.makeup != makeup:
            raise InputError(f"the rules have {makeup} and the shoe has {order.makeup}")
        check_shoe(self.rules, order)
        if self.last_reveal and shoe.commitment == self.last_reveal.commitment:
            raise TableError(Reason.SHOE_IN_USE, "its seed has been revealed")
        made = range(self.shoes_made - 1 if self.table_seed else 0)[-REMEMBERED_SHOES:]
        if (
            order.is_revealed
            or shoe.commitment in self.revealed
            or any(order.seed == _shoe_seed(self.table_seed, number) for number in made)
        ):
            warn_of_revealed_seed()

    def for_a_copy(self, in_play: bool) -> "Shoes":
        """Give a copy of a table shoes of its own, and warn of those that it has to share."""
        danger = "so one's reveal gives away the other's cards"
        if self.table_seed is not None:
            warn(f"a copy of a table with a seed deals the same shoes, {danger}: open a new table")
            return self
        shoes = attrs.evolve(self, next_seed=to_seed(None))
        if self.shoe.decks is None:
            return shoes
        original = open_shoe(self.shoe)
        if in_play or original.is_used:
            warn(f"a copy of a table shares the shoe in use, {danger}: copy it before a deal")
            return shoes
        shoe = self.rules.new_shoe(top=original.order.top)
        for _ in range(original.dealt):
            _, shoe = shoe.draw()
        return attrs.evolve(shoes, shoe=shoe)


def _shoe_seed(table_seed: bytes | None, number: int) -> bytes:
    return to_seed(None) if table_seed is None else derive_seed(table_seed, number)
