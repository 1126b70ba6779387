"""One round, as an immutable value."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, final

from .._base import checks
from .._base.actions import Action
from .._base.errors import InputError, TooEarlyError
from .._rules.rules import Rules
from .._things import money
from .._things.boxes import Box
from .._things.fairness import Reveal, reveal, warn_of_revealed_seed
from .._things.hands import Hand, PlayerHand, make_hand
from .._things.money import Amount
from .._things.shoe import Shoe, is_used, make_shoe, open_shoe
from .._things.shuffle import Order, Seed, to_seed
from . import envelope, saves
from .bets import read_bets
from .dealing import ShoePlay
from .engine import Phase
from .events import Event
from .settlement import Settlement
from .views import RoundView, box_of, default_action, hand_of, view_round

_FORMAT = "blackjack-rules/round"


@final
class Round:
    """One round, from the deal to the settlement. Every move returns a new round.

    A round holds its shoe and the hole card. Show players its :meth:`view`.

    >>> from blackjack_rules import presets
    >>> game = Round.deal(presets.CLASSIC, bets=[10], shoe=Shoe.stacked("TS 9D QH 8C"))
    >>> game.apply("stand").settlement.net
    Decimal('10')
    """

    __slots__ = ("_play",)

    _play: ShoePlay

    def __init__(self) -> None:
        raise InputError("make a Round with Round.deal(rules, bets) or Round.from_json(text)")

    @staticmethod
    def deal(
        rules: Rules, bets: Sequence[Amount] | Mapping[int, Amount], shoe: Shoe | None = None
    ) -> "Round":
        """Stake the bets and deal. The round may be over at once.

        :param rules: The game.
        :param bets: An amount for each box from 0, or a mapping from box number to amount.
        :param shoe: Used as it is. The default is a new one, securely shuffled.
        """
        stakes = read_bets(checks.instance(rules, Rules, "rules"), bets)
        if shoe is None:
            play = ShoePlay(rules, stakes, Order(rules.decks, to_seed(None)), 0, False)
        else:
            order, dealt = open_shoe(checks.instance(shoe, Shoe, "shoe"))
            if order.is_revealed:
                warn_of_revealed_seed()
            play = ShoePlay(rules, stakes, order, dealt, is_used(shoe))
        play.deal()
        return wrap(play)

    def apply(
        self, action: Action | str, *, step: int | None = None, box: int | None = None
    ) -> "Round":
        """Return the round after an action.

        :param action: One of :attr:`legal_actions`.
        :param step: The step that the player saw. Pass it, so that a double click acts once.
        :param box: The number of the player's box. Pass it where boxes have different owners.
        :raises StaleStepError: If ``step`` is not the current one.
        :raises IllegalActionError: If the action is not legal, or it is another box's turn.
        :raises EmptyShoeError: If a card is needed and there is none.
        """
        if step is not None:
            checks.current_step(step, self.step)
        action = self._play.check(action, box)
        play = self._play.copy()
        play.apply(action)
        return wrap(play)

    def cost(self, action: Action | str) -> Decimal:
        """Return the further stake that a legal action needs, which may be 0."""
        return self._play.cost(self._play.check(action), self._play.turn)

    def void(self) -> "Round":
        """Call the round off, even after settlement (T13). A void round is returned as it is."""
        if self._play.is_void:
            return self
        play = self._play.copy()
        play.void()
        return wrap(play)

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._play.rules

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the active hand may do. It is empty exactly when the round is over."""
        return self._play.legal_actions

    @property
    def default_action(self) -> Action | None:
        """The action that stakes nothing more (decline, keep or stand), for a time-out."""
        return default_action(self._play.legal_actions)

    @property
    def phase(self) -> Phase:
        """What the round is waiting for."""
        return self._play.phase

    @property
    def step(self) -> int:
        """How many actions have been applied. A void counts as one."""
        return len(self._play.step_starts)

    @property
    def is_over(self) -> bool:
        """Whether the round is settled or void."""
        return self._play.settlement is not None

    @property
    def is_void(self) -> bool:
        """Whether the round was called off."""
        return self._play.is_void

    @property
    def settlement(self) -> Settlement:
        """What the round pays. Raises :class:`TooEarlyError` until it is over."""
        if self._play.settlement is None:
            raise TooEarlyError(f"the round is not over: {self._waiting_for()}")
        return self._play.settlement

    @property
    def boxes(self) -> tuple[Box, ...]:
        """The boxes in play, in order. Empty boxes are left out, so go by their numbers."""
        return tuple([box_of(self._play, number) for number in self._play.bets])

    @property
    def dealer(self) -> Hand:
        """The dealer's face-up cards, upcard first."""
        return make_hand(self._play.dealer_cards)

    @property
    def active_box(self) -> Box | None:
        """The box whose turn it is, or ``None`` once the round is over."""
        return box_of(self._play, self._play.box) if self._play.legal_actions else None

    @property
    def active_hand(self) -> PlayerHand | None:
        """The hand whose turn it is, or ``None`` once the round is over."""
        play = self._play
        return hand_of(play.hands[play.turn]) if play.legal_actions else None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far. Each move only adds to the end."""
        return tuple(self._play.log)

    def events_since(self, step: int) -> tuple[Event, ...]:
        """Return the events that came after the round was at an earlier :attr:`step`."""
        starts = (*self._play.step_starts, len(self._play.log))
        return self.events[starts[checks.whole_number(step, "step", 0, self.step)] :]

    def view(self) -> RoundView:
        """Return what a player may see."""
        return view_round(self._play)

    @property
    def shoe(self) -> Shoe:
        """The shoe as it is now. For the next round, use :meth:`next_shoe`."""
        return make_shoe(self._play.order, self._play.dealt, is_used=True)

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
        shoe = Shoe.shuffled(self.rules.decks, seed)
        order, retired = open_shoe(shoe)[0], self._play.order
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
        self._play.order.is_revealed = self._play.start[0].is_revealed = True
        return seeds

    def to_json(self) -> str:
        """Save the round. A save holds the seed, and so every card: keep it from players."""
        return envelope.seal(_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "Round":
        """Load a save. A settled round loads as it was paid; see :meth:`audit`.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        return wrap(envelope.unseal(_FORMAT, text, saves.read_round))

    def audit(self) -> tuple[str, ...]:
        """Replay the round under this release's rules, and return each difference found.

        A shoe with another number of decks than the rules have is one.
        """
        return saves.differences_on_replay(self._play)

    def _waiting_for(self) -> str:
        return f"box {self._play.box} may {', '.join(self.legal_actions)}"

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Round) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self._play.first_shoe, *self._play.log

    def __repr__(self) -> str:
        hands = ", ".join(" | ".join(map(str, box.hands)) for box in self.boxes)
        state = f"net {money.to_text(self.settlement.net)}" if self.is_over else self._waiting_for()
        return f"<Round: {hands} against {self.dealer}; {'void' if self.is_void else state}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Round.from_json, (self.to_json(),)


def wrap(play: ShoePlay) -> Round:
    game = object.__new__(Round)
    game._play = play
    return game


def unwrap(game: Round) -> ShoePlay:
    return game._play
