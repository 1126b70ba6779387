"""One round as an immutable value, and what a live round has in common with it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Generic, Never, Self, TypeVar, final

from .._base import checks
from .._base.errors import InputError, TooEarlyError
from .._base.hints import Hinting
from .._base.reasons import Reason
from .._base.records import new
from .._options.rules import Rules
from .._rulebook.graph import graph_of
from .._values import money
from .._values.actions import Action
from .._values.boxes import Box
from .._values.custody import Custody
from .._values.fairness import Reveal, reveal
from .._values.hands import Hand, PlayerHand, make_hand
from .._values.money import Amount
from .._values.shoe import (
    Shoe,
    ShoeState,
    known_cards,
    make_shoe,
    note_revealed,
    open_shoe,
    start_round,
)
from .._values.shuffle import Order, Seed, to_seed
from . import envelope, history, saves, views
from .bets import read_bets, read_side_bets
from .dealing import ShoePlay, check_shoe
from .engine import Phase, Play
from .events import Event, labelled
from .receipts import record
from .receipts.receipt import Receipt
from .resampling import resampled
from .views import RoundView
from .wagers import Settlement, default_action

P = TypeVar("P", bound=Play)

_FORMAT = "blackjack-rules/round"

# A shoe that is made for one round is always in play or retired, so it has nothing to remember.
_SINGLE_USE = Custody(is_secret=True)


class _AnyRound(Hinting, Generic[P]):
    __slots__ = ("_play",)

    _play: P
    _hints = {  # noqa: RUF012 (it is a ClassVar)
        tuple(Action): "write game = game.apply('{name}')",
        ("act", "play", "move"): "write game = game.apply('hit'), with one of game.legal_actions",
        ("hand", "hands", "player", "player_hand"): "see game.active_hand, or game.boxes[0].hands",
        ("to_svg", "to_dict"): "write game.view().{name}(), which holds no hidden card",
        ("dealer_hand", "upcard"): "see game.dealer",
        ("net", "result", "outcome", "payout", "winner"): "see game.settlement, once game.is_over",
    }

    @classmethod
    def _of(cls, play: P) -> Self:
        game = new(cls)
        game._play = play
        return game

    def apply(
        self,
        action: Action | str,
        *,
        step: int | None = None,
        box: int | None = None,
        amount: Amount | None = None,
    ) -> Self:
        """Take an action, and return the round after it: ``game = game.apply("hit")``.

        The round that you call this on does not change.

        :param action: One of :attr:`legal_actions`, or its string.
        :param step: The :attr:`step` that the player saw. Pass it, so that a double click acts
            once.
        :param box: The number of the player's box. Pass it where boxes have different owners, so
            that no one can act for another player.
        :param amount: What to stake on a double or on insurance, where the rules allow less than
            the full stake.
        :raises StaleStepError: If ``step`` is not the current one.
        :raises IllegalActionError: If the action is not legal, or it is another box's turn.
        :raises EmptyShoeError: If a card is needed and there is none.
        """
        if step is not None:
            checks.current_step(step, self.step)
        play = self._play
        if type(action) is not Action or box is not None or action not in play.legal_actions:
            action = play.check(action, box)
        less = None if amount is None else play.less(action, amount)
        play = play.copy()
        play.apply(action, less)
        play.deal()
        game = new(type(self))
        game._play = play
        return game

    def cost(self, action: Action | str) -> Decimal:
        """Return how much more the player must stake to take a legal action. It may be 0."""
        return self._play.choice(self._play.check(action), self._play.turn).cost

    def void(self) -> Self:
        """Return the round called off, with every stake given back.

        Even a settled round can be voided, and its payouts are then taken back (rule T13). A round
        that is already void is returned as it is.
        """
        if self._play.is_void:
            return self
        play = self._play.copy()
        play.void()
        return self._of(play)

    def at(self, step: int) -> Self:
        """Return the round as it was at an earlier :attr:`step`, to undo or try another action."""
        step = checks.whole_number(step, "step", 0, self.step)
        return self if step == self.step else self._of(self._play.replay(step))

    @property
    def rules(self) -> Rules:
        """The rules that the round is played by."""
        return self._play.rules

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the active hand may do. It is empty when no one has a decision to make."""
        return self._play.legal_actions

    @property
    def default_action(self) -> Action | None:
        """The action to take for a player who has run out of time.

        It is decline, keep or stand, so it stakes nothing more. It is ``None`` when no one has a
        decision to make.
        """
        return default_action(self._play.legal_actions)

    @property
    def phase(self) -> Phase:
        """What the round is waiting for."""
        return views.phase_of(self._play)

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
        """What the round pays. It raises :class:`TooEarlyError` until the round is over."""
        if self._play.settlement is None:
            raise TooEarlyError(f"the round is not over: {self._waiting_for()}")
        return self._play.settlement

    @property
    def boxes(self) -> tuple[Box, ...]:
        """The boxes that have a bet, in order.

        Empty boxes are left out, so a box's index here may differ from its ``number``.
        """
        return tuple([views.box_of(self._play, number) for number in self._play.bets])

    @property
    def dealer(self) -> Hand:
        """The dealer's face-up cards, upcard first."""
        return make_hand(self._play.dealer_cards)

    @property
    def active_box(self) -> Box | None:
        """The box whose turn it is, or ``None`` when no one has a decision to make."""
        return views.box_of(self._play, self._play.box) if self._play.legal_actions else None

    @property
    def active_hand(self) -> PlayerHand | None:
        """The hand whose turn it is, or ``None`` when no one has a decision to make."""
        play = self._play
        return views.player_hand(play, play.turn) if play.legal_actions else None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far, in order. Later actions only add events to the end."""
        return tuple(labelled(self._play.log, self._play.step_starts))

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions taken so far, in order."""
        return tuple([taken.action for taken in self._play.actions])

    def events_since(self, step: int) -> tuple[Event, ...]:
        """Return the events that came after the round was at an earlier :attr:`step`.

        For example, ``after.events_since(before.step)`` is what one call to :meth:`apply` caused.
        """
        log, starts = self._play.log, self._play.step_starts
        step = checks.whole_number(step, "step", 0, self.step)
        start = starts[step] if step < len(starts) else len(log)
        return tuple(labelled(log, starts, start))

    def view(self) -> RoundView:
        """Return what a player may see. It holds no hidden card, so it is safe to send."""
        return views.view_round(self._play)

    def history(self) -> str:
        """Return a short account of the round for a log or a dispute. It shows no hidden card."""
        return history.tell(self.rules, self.events, self.view())

    def audit(self) -> tuple[str, ...]:
        """Replay the round under this release, and describe each difference from its record.

        Use it on a round that an earlier release saved. An empty tuple means that there is no
        difference. It also reports a shoe whose decks are not those that the rules call for.
        """
        return saves.differences_on_replay(self._play)

    def _waiting_for(self) -> str:
        return f"box {self._play.box} may {', '.join(self.legal_actions)}"

    def _source(self) -> object:
        """Where the cards come from."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self._source(), *self._play.log

    def __repr__(self) -> str:
        hands = ", ".join(" | ".join(map(str, box.hands)) for box in self.boxes)
        cards = f"{hands} against {self.dealer}" if self._play.dealer_cards else hands.strip(", ")
        state = f"net {money.to_text(self.settlement.net)}" if self.is_over else self._waiting_for()
        state = "void" if self.is_void else state
        return f"<{type(self).__name__}: {cards or 'no cards'}; {state}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_svg_(self) -> str:
        return self.view().to_svg()


@final
class Round(_AnyRound[ShoePlay]):
    """One round, from the deal to the settlement.

    Start a round with :meth:`deal`, and play it with :meth:`apply`. A round never changes, so each
    action returns a new round. A round holds its shoe and the hole card, so show players only its
    :meth:`view`.

    >>> from blackjack_rules import presets
    >>> game = Round.deal(presets.CLASSIC, bets=[10], shoe=Shoe.stacked("TS 9D QH 8C"))
    >>> game.apply("stand").settlement.net
    Decimal('10')
    """

    __slots__ = ()

    def __init__(self, *arguments: Never, **options: Never) -> None:
        raise InputError("make a Round with Round.deal(rules, bets=[10]) or Round.from_json(text)")

    @staticmethod
    def deal(
        rules: Rules,
        bets: Sequence[Amount] | Mapping[int, Amount],
        shoe: Shoe | None = None,
        *,
        side_bets: Mapping[int, Mapping[str, Amount]] | None = None,
    ) -> "Round":
        """Stake the bets, deal the first cards, and return the round.

        The round may already be over, for example if the dealer has a natural.

        :param rules: The rules of the game, such as ``presets.CLASSIC``.
        :param bets: The opening bets. ``[10, 25]`` bets on boxes 0 and 1, and ``{0: 10, 3: 25}``
            bets on boxes 0 and 3.
        :param shoe: The shoe to deal from. The default is a new one, securely shuffled. A shoe
            never changes, so pass the last round's :meth:`next_shoe`.
        :param side_bets: Amounts by box and then by name, such as ``{0: {"21+3": 5}}``.
        :raises InputError: If the shoe has other decks than the rules name, or if players could
            know its cards, as when it has been dealt from already (rules H6 and H7).
        """
        graph, stakes = graph_of(rules), read_bets(rules, bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        if shoe is None:
            start = ShoeState(Order.started(graph.makeup, to_seed(None)))
            start.order.custody = Custody(is_secret=True) if graph.penetration else _SINGLE_USE
        else:
            start = open_shoe(checks.instance(shoe, Shoe, "shoe"))
            check_shoe(graph, start)
        play = ShoePlay(rules, graph, stakes, sides, start)
        play.begin()
        if shoe is not None:  # No one else has a new shoe's start.
            start_round(start)
        game = new(Round)
        game._play = play
        return game

    def resample(self, seed: Seed | None = None) -> "Round":
        """Return a round that looks the same to a player, with its hidden cards drawn again.

        A program that searches for the best action can play such rounds out without learning the
        real cards. The new cards agree with all that a player could know: every card shown since
        the shuffle, and the result of the dealer's peek. If the shoe is stacked, they are drawn
        from the decks that the rules call for.

        :param seed: The same seed gives the same round. The default is a secret seed.
        """
        return Round._of(resampled(self._play, to_seed(seed)))

    @property
    def shoe(self) -> Shoe:
        """The shoe as it is now. For the next round, use :meth:`next_shoe`."""
        return make_shoe(self._play.shoe_now)

    @property
    def retires_shoe(self) -> bool:
        """Whether the round is over and the next round needs a new shoe (rule H1)."""
        return self._play.retires_shoe

    def next_shoe(self, seed: Seed | None = None) -> Shoe:
        """Return the shoe to deal the next round from.

        That is what is left of this shoe, or a newly shuffled shoe once the cut card has come up.
        If the rules have no ``penetration``, every round gets a new shoe (rule H1).

        :param seed: The seed to use if a new shoe is needed. The default is a secret seed, which is
            unrelated to the last.
        :raises TooEarlyError: If the round is not over.
        """
        if not self.is_over:
            raise TooEarlyError(f"a shoe is never replaced during a round: {self._waiting_for()}")
        if not self.retires_shoe:
            return self.shoe
        shoe = self.rules.new_shoe(seed)
        retired, custody = self._play.order, self._play.order.custody
        is_same = open_shoe(shoe).order.seed == retired.seed
        if is_same and custody and (custody.is_secret or custody.is_revealed):
            raise known_cards("revealed")
        return shoe

    def reveal(self) -> Reveal:
        """Return the seeds of the shoe that this round retired, for players to check.

        :raises TooEarlyError: If :attr:`retires_shoe` is false, since the seeds would give away
            cards that are still to come.
        :raises InputError: If the shoe is stacked, and so has no seed, or if a table in another
            process may still be dealing it.
        """
        if not self.retires_shoe:
            raise TooEarlyError("the seed stays secret until a round ends and retires the shoe")
        seeds = reveal(self.shoe)
        if seeds is None:
            raise InputError("a stacked shoe has no seed to reveal")
        custody = self._play.order.custody
        if custody and custody.is_at_a_table and custody.is_inherited and not custody.is_revealed:
            raise InputError(
                "the table that this process was forked from may still be dealing this shoe, so "
                "only that table can reveal it",
                reason=Reason.KNOWN_CARDS,
            )
        note_revealed(self._play.order)
        return seeds

    def receipt(self) -> Receipt:
        """Return the finished round's receipt, with which a player can check it. It is no secret.

        :raises TooEarlyError: If the round is not over.
        """
        return Receipt.from_json(record.write(self._play, {}, ()))

    def to_json(self) -> str:
        """Return a save of the round, as text for :meth:`from_json`.

        A save holds the seed, and so gives away every card. Keep it from players.
        """
        return envelope.seal(_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "Round":
        """Load a round from the text that :meth:`to_json` returned.

        A settled round loads as it was paid, even if a rule has since been corrected. :meth:`audit`
        finds any such difference.

        :raises SaveError: If the save is damaged, inconsistent or from a newer release.
        """
        return Round._of(envelope.unseal(_FORMAT, text, saves.read_round))

    def _source(self) -> object:
        return self._play.first_shoe

    def __reduce__(self) -> tuple[Any, ...]:
        return Round.from_json, (self.to_json(),)
