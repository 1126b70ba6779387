"""A table's shoes: the one in use, and what it remembers of those that are retired."""

import copy

import attrs

from .._base import checks
from .._base.errors import TableError
from .._base.reasons import Reason
from .._options.rules import Rules
from .._round.dealing import check_shoe
from .._rulebook.graph import graph_of
from .._values.custody import Custody
from .._values.fairness import Reveal, reveal
from .._values.shoe import Shoe, is_newly_shuffled, make_shoe, open_shoe, reseeded
from .._values.shuffle import derive_seed, to_seed

REMEMBERED_SHOES = 1000


@attrs.frozen(kw_only=True, repr=False)
class Shoes:
    rules: Rules
    shoe: Shoe  # For the next deal. While a round is in play, the one that it was dealt from.
    last_reveal: Reveal | None = None
    table_seed: bytes | None  # Only where the host gave one.
    shoes_made: int
    next_seed: bytes | None = None  # A save of version 1 had drawn the next shoe's seed already.
    revealed: tuple[str, ...] = ()  # The latest shoes' commitments. Saves do not keep them.

    @staticmethod
    def open(rules: Rules, seed: object) -> "Shoes":
        table_seed = None if seed is None else to_seed(seed)
        shoe = rules.new_shoe(table_seed and derive_seed(table_seed, 0))
        return Shoes(rules=rules, shoe=shoe, table_seed=table_seed, shoes_made=1)

    def with_player_seed(self, player_seed: str) -> "Shoes":
        if not is_newly_shuffled(self.shoe):
            raise TableError(Reason.SHOE_IN_USE, "change the shoe first")
        return attrs.evolve(self, shoe=reseeded(self.shoe, player_seed))

    def changed(self, shoe: Shoe | None) -> "Shoes":
        """Retire the shoe, for the one given or else a new one."""
        # An unused shoe has nothing to prove, and must not push out a reveal that has.
        has_dealt = self.shoe.remaining < self.shoe.size
        retired = self._revealing() if has_dealt and not self._is_also_elsewhere() else self
        if shoe is not None:
            retired._check(checks.instance(shoe, Shoe, "shoe"))
            return attrs.evolve(retired, shoe=shoe)
        shoes_made = self.shoes_made + 1
        return attrs.evolve(retired, shoe=self._new_shoe(), shoes_made=shoes_made, next_seed=None)

    def _new_shoe(self) -> Shoe:
        if self.table_seed:
            return self.rules.new_shoe(derive_seed(self.table_seed, self.shoes_made))
        return _as_secret(self.rules.new_shoe(self.next_seed))

    def _is_also_elsewhere(self) -> bool:
        """Whether another process may still be dealing the shoe, so its seed must stay secret."""
        custody = open_shoe(self.shoe).order.custody
        return custody is not None and custody.is_inherited

    def _revealing(self) -> "Shoes":
        if (seeds := reveal(self.shoe)) is None:  # A stack has none, and pushes none out.
            return self
        earlier = (self.last_reveal.commitment,) if self.last_reveal else ()
        revealed = (earlier + self.revealed)[:REMEMBERED_SHOES]
        return attrs.evolve(self, last_reveal=seeds, revealed=revealed)

    def _check(self, shoe: Shoe) -> None:
        """Refuse a shoe that the table has revealed, or that no round could be dealt from."""
        state = open_shoe(shoe)
        made = range(self.shoes_made - 1)[-REMEMBERED_SHOES:]
        if (
            (self.last_reveal and shoe.commitment == self.last_reveal.commitment)
            or shoe.commitment in self.revealed
            or any(self._has_seed_number(shoe, number) for number in made)
        ):
            detail = "its seed has been revealed, so write change_shoe() for a new one"
            raise TableError(Reason.SHOE_IN_USE, detail)
        check_shoe(graph_of(self.rules), state)
        custody = state.order.custody
        if custody and custody.is_secret and custody.is_at_a_table and shoe != self.shoe:
            detail = "a table has had it, so write change_shoe(rules.new_shoe()) for each table"
            raise TableError(Reason.KNOWN_CARDS, detail)

    def _has_seed_number(self, shoe: Shoe, number: int) -> bool:
        """Whether it is one of the shoes that the host's seed fixes."""
        seed = open_shoe(shoe).order.seed
        return self.table_seed is not None and seed == derive_seed(self.table_seed, number)

    @property
    def is_repeatable(self) -> bool:
        """Whether the host chose the shoe's cards, by stacking them or by the table's seed."""
        custody = open_shoe(self.shoe).order.custody
        if custody is None or self._has_seed_number(self.shoe, self.shoes_made - 1):
            return True
        return self.table_seed is not None and not custody.is_secret

    def for_a_copy(self) -> "Shoes":
        """Give a copy of a table shoes of its own, so that neither gives the other's away."""
        original = open_shoe(self.shoe)
        if self.is_repeatable:
            is_secret = original.order.custody and original.order.custody.is_secret
            shoe = _as_secret(self.shoe) if is_secret else self.shoe
        elif original.is_used:
            shoe = self.rules.new_shoe()
        else:  # The host may have put cards on top, or burned some.
            shoe = self.rules.new_shoe(top=original.order.top)
            for _ in range(original.dealt):
                _, shoe = shoe.draw()
        return attrs.evolve(self, shoe=shoe, next_seed=None)


def _as_secret(shoe: Shoe) -> Shoe:
    """Return the same cards, to be dealt once, as if they had just been loaded (H7)."""
    state = open_shoe(shoe)
    order = copy.copy(state.order)
    order.custody = Custody(is_secret=True)
    return make_shoe(attrs.evolve(state, order=order))
