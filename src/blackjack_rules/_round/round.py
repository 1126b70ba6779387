"""One round dealt from a shoe, as an immutable value."""

from collections.abc import Mapping, Sequence
from typing import Any, final

from .._base import checks
from .._base.errors import InputError, TooEarlyError
from .._base.records import new
from .._rulebook.graph import graph_of
from .._rules.rules import Rules
from .._things.fairness import Reveal, reveal, warn_of_revealed_seed
from .._things.money import Amount
from .._things.shoe import Shoe, ShoeState, make_shoe, open_shoe
from .._things.shuffle import Order, Seed, to_seed
from . import envelope, saves
from .any_round import _AnyRound
from .bets import read_bets, read_side_bets
from .dealing import ShoePlay, check_shoe
from .resampling import resampled

_FORMAT = "blackjack-rules/round"


@final
class Round(_AnyRound[ShoePlay]):
    """One round, from the deal to the settlement. Every move returns a new round.

    A round holds its shoe and the hole card. Show players its :meth:`view`.

    >>> from blackjack_rules import presets
    >>> game = Round.deal(presets.CLASSIC, bets=[10], shoe=Shoe.stacked("TS 9D QH 8C"))
    >>> game.apply("stand").settlement.net
    Decimal('10')
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise InputError("make a Round with Round.deal(rules, bets) or Round.from_json(text)")

    @staticmethod
    def deal(
        rules: Rules,
        bets: Sequence[Amount] | Mapping[int, Amount],
        shoe: Shoe | None = None,
        *,
        side_bets: Mapping[int, Mapping[str, Amount]] | None = None,
    ) -> "Round":
        """Stake the bets and deal. The round may be over at once.

        :param rules: The game.
        :param bets: An amount for each box from 0, or a mapping from box number to amount.
        :param shoe: Used as it is. The default is a new one, securely shuffled.
        :param side_bets: Amounts by box and then by name, such as ``{0: {"21+3": 5}}``.
        """
        graph, stakes = graph_of(rules), read_bets(rules, bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        if shoe is None:
            start = ShoeState(Order.started(graph.makeup, to_seed(None)))
        else:
            start = open_shoe(checks.instance(shoe, Shoe, "shoe"))
            if start.order.makeup != graph.makeup:
                check_shoe(rules, start.order)
            if start.order.is_revealed:
                warn_of_revealed_seed()
        game = new(Round)
        game._play = ShoePlay(rules, graph, stakes, sides, start)
        game._play.begin()
        return game

    def resample(self, seed: Seed | None = None) -> "Round":
        """Return a round with an equal view, whose hidden cards are drawn again.

        They are as likely as a player who has watched the whole shoe should think them, the peek
        included. A search can play such rounds out without seeing the real cards. For a stacked
        shoe, they come from the rules' decks.

        :param seed: The same seed gives the same round. The default is a secret one.
        """
        return Round._of(resampled(self._play, to_seed(seed)))

    @property
    def shoe(self) -> Shoe:
        """The shoe as it is now. For the next round, use :meth:`next_shoe`."""
        return make_shoe(self._play.shoe_now)

    @property
    def retires_shoe(self) -> bool:
        """Whether the round is over and the next one needs a new shoe (H1)."""
        return self._play.retires_shoe

    def next_shoe(self, seed: Seed | None = None) -> Shoe:
        """Return the shoe for the next round: this one, or a new one if this is retired (H1).

        :param seed: For a new shoe. The default is a secret one that owes nothing to the last.
        :raises TooEarlyError: Until the round is over.
        """
        if not self.is_over:
            raise TooEarlyError(f"a shoe is never replaced during a round: {self._waiting_for()}")
        if not self.retires_shoe:
            return self.shoe
        shoe = self.rules.new_shoe(seed)
        order, retired = open_shoe(shoe).order, self._play.order
        if order.is_revealed or (retired.is_revealed and order.seed == retired.seed):
            order.is_revealed = True
            warn_of_revealed_seed()
        return shoe

    def reveal(self) -> Reveal:
        """Return the seeds of the shoe that this round retired, for players to check.

        :raises TooEarlyError: Unless :attr:`retires_shoe`.
        """
        if not self.retires_shoe:
            raise TooEarlyError("the seed stays secret until a round ends and retires the shoe")
        seeds = reveal(self.shoe)
        if seeds is None:
            raise InputError("a stacked shoe has no seed to reveal")
        self._play.order.is_revealed = self._play.start.order.is_revealed = True
        return seeds

    def to_json(self) -> str:
        """Save the round. A save holds the seed, and so every card: keep it from players."""
        return envelope.seal(_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "Round":
        """Load a save. A settled round loads as it was paid; see :meth:`audit`.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        return Round._of(envelope.unseal(_FORMAT, text, saves.read_round))

    def _source(self) -> object:
        return self._play.first_shoe

    def __reduce__(self) -> tuple[Any, ...]:
        return Round.from_json, (self.to_json(),)
