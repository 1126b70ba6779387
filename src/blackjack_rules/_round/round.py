"""One round as an immutable value, dealt from a shoe or fed from a real table."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Generic, Never, Self, TypeVar, final

from .._base import checks
from .._base.errors import InputError, TooEarlyError
from .._base.hints import Hinting
from .._base.records import new
from .._options.rules import Rules
from .._rulebook.graph import graph_of
from .._values import money
from .._values.actions import Action
from .._values.boxes import Box
from .._values.cards import Card, to_card
from .._values.fairness import Reveal, reveal, warn_of_revealed_seed
from .._values.hands import Hand, PlayerHand, make_hand
from .._values.money import Amount
from .._values.shoe import Shoe, ShoeState, make_shoe, open_shoe
from .._values.shuffle import Order, Seed, to_seed
from . import history, save_format, saves, views
from .bets import read_bets, read_side_bets
from .dealing import Awaiting, LivePlay, ShoePlay, check_shoe
from .engine import Phase, Play
from .events import Event, labelled
from .resampling import resampled
from .views import RoundView
from .wagers import Settlement, default_action

P = TypeVar("P", bound=Play)

_ROUND_FORMAT, _LIVE_FORMAT = "blackjack-rules/round", "blackjack-rules/live-round"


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
        return "\n".join(history.lines(self.rules, self.events, self.view()))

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
            never changes, so pass the last round's :meth:`next_shoe`. Dealing twice from the same
            place in a secretly shuffled shoe repeats the cards, and gives a warning.
        :param side_bets: Amounts by box and then by name, such as ``{0: {"21+3": 5}}``.
        """
        graph, stakes = graph_of(rules), read_bets(rules, bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        if shoe is None:
            start = ShoeState(Order.started(graph.makeup, to_seed(None)))
            start.order.deals = set()  # No one else has its start, but its later places count.
        else:
            start = open_shoe(checks.instance(shoe, Shoe, "shoe"))
            if start.order.makeup != graph.makeup:
                check_shoe(rules, start.order)
            if start.order.is_revealed:
                warn_of_revealed_seed()
        play = ShoePlay(rules, graph, stakes, sides, start)
        play.begin()
        if shoe is not None:
            start.order.note_deal(start.dealt)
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
        order, retired = open_shoe(shoe).order, self._play.order
        if order.is_revealed or (retired.is_revealed and order.seed == retired.seed):
            order.is_revealed = True
            warn_of_revealed_seed()
        return shoe

    def reveal(self) -> Reveal:
        """Return the seeds of the shoe that this round retired, for players to check.

        :raises TooEarlyError: If :attr:`retires_shoe` is false, since the seeds would give away
            cards that are still to come.
        :raises InputError: If the shoe is stacked, and so has no seed.
        """
        if not self.retires_shoe:
            raise TooEarlyError("the seed stays secret until a round ends and retires the shoe")
        seeds = reveal(self.shoe)
        if seeds is None:
            raise InputError("a stacked shoe has no seed to reveal")
        self._play.order.is_revealed = self._play.start.order.is_revealed = True
        return seeds

    def to_json(self) -> str:
        """Return a save of the round, as text for :meth:`from_json`.

        A save holds the seed, and so gives away every card. Keep it from players.
        """
        return save_format.seal(_ROUND_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "Round":
        """Load a round from the text that :meth:`to_json` returned.

        A settled round loads as it was paid, even if a rule has since been corrected. :meth:`audit`
        finds any such difference.

        :raises SaveError: If the save is damaged, inconsistent or from a newer release.
        """
        return Round._of(save_format.unseal(_ROUND_FORMAT, text, saves.read_round))

    def _source(self) -> object:
        return self._play.first_shoe

    def __reduce__(self) -> tuple[Any, ...]:
        return Round.from_json, (self.to_json(),)


@final
class LiveRound(_AnyRound[LivePlay]):
    """A round that follows real cards, which you enter one at a time.

    It has no shoe. :attr:`awaiting` says who gets the next card, and you give that card to
    :meth:`feed`. In all other ways you use it as you use a :class:`Round`. It never changes, so
    each call returns a new round.

    >>> from blackjack_rules import presets
    >>> game = LiveRound.deal(presets.POWER, [10]).feed("TS").feed("9D")
    >>> print(game.awaiting)
    a card for box 0, hand 0
    >>> game.feed("QH").apply("stand").feed("8C").settlement.net
    Decimal('10')
    """

    __slots__ = ()

    def __init__(self, *arguments: Never, **options: Never) -> None:
        raise InputError("make a LiveRound with LiveRound.deal(rules, bets) or from_json(text)")

    @staticmethod
    def deal(
        rules: Rules,
        bets: Sequence[Amount] | Mapping[int, Amount],
        *,
        side_bets: Mapping[int, Mapping[str, Amount]] | None = None,
        new_shoe: bool = False,
    ) -> "LiveRound":
        """Stake the bets, as :meth:`Round.deal` does, and wait for the first card.

        :param new_shoe: Whether the dealer has just shuffled. The round's first event reports this,
            so that a card count knows to start again.
        """
        stakes = read_bets(checks.instance(rules, Rules, "rules"), bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        is_new = checks.flag(new_shoe, "new_shoe")
        return LiveRound._of(LivePlay(rules, graph_of(rules), stakes, sides, is_new))

    @property
    def awaiting(self) -> Awaiting | None:
        """The card or peek that the round needs next, or ``None`` at a decision or the end."""
        return self._play.awaiting

    @property
    def point(self) -> int:
        """How many cards, peeks and actions have been entered. A void counts as one more."""
        return len(self._play.entries) + self._play.is_void

    def feed(self, card: Card | str | None, *, point: int | None = None) -> "LiveRound":
        """Enter the card that the round is :attr:`awaiting`, and return the round after it.

        Do not feed burned cards.

        :param card: The card, with its suit, or ``None`` for a hole card that has not been seen.
        :param point: The round's :attr:`point` when the card was read. Pass it, so that a card that
            is sent twice is entered once.
        :raises StaleStepError: If ``point`` is not the current one. The error's ``step`` and
            ``current_step`` then hold points.
        :raises CardError: If the decks cannot hold this card as well as the round's other cards, or
            if it is a hole card that contradicts the peek.
        """
        if point is not None:
            checks.current_step(point, self.point)
        return self._fed(None if card is None else to_card(card))

    def peek(self, is_natural: bool) -> "LiveRound":
        """Enter whether the dealer's peek found a natural, and return the round after it.

        The round asks for this only if you fed ``None`` for the hole card.
        """
        return self._fed(checks.flag(is_natural, "is_natural"))

    def _fed(self, value: Card | bool | None) -> "LiveRound":
        play = self._play.copy()
        play.feed(value)
        return self._of(play)

    def events_since(
        self, step: int | None = None, *, point: int | None = None
    ) -> tuple[Event, ...]:
        """Return the events since an earlier :attr:`point`, or since the end of a ``step``.

        Give one or the other. To get each event once, use ``point``. Feeding a card does not change
        the step, so asking by step would miss the cards that were fed later in that step.
        """
        if step is not None and point is None:
            return super().events_since(step)
        if step is not None or point is None:
            raise InputError("events_since takes either a step or a point")
        return self.events[len(self.rewind(point)._play.log) :]

    def correct(self, place: int, card: Card | str) -> "LiveRound":
        """Return the round with a misread card put right. Its stakes and payouts may differ.

        :param place: The misread card's index in :attr:`RoundView.cards_dealt`.
        :param card: The card that it really was.
        :raises CorrectionError: If a later card would then go to someone else, or a later action
            would be illegal.
        """
        place = checks.whole_number(place, "place", 0, max(len(self._play.cards) - 1, 0))
        return self._of(self._play.corrected(place, to_card(card)))

    def rewind(self, point: int) -> "LiveRound":
        """Return the round as it was at an earlier :attr:`point`."""
        point = checks.whole_number(point, "point", 0, self.point)
        return self if point == self.point else self._of(self._play.rewound(point))

    def resample(self, seed: Seed | None = None) -> Round:
        """Return a :class:`Round` at the same decision, which deals from the unseen cards.

        Use it to play out what might happen next, as with :meth:`Round.resample`.

        :param seed: The same seed gives the same round. The default is a secret seed.
        :raises TooEarlyError: If the round is waiting for a card or the peek, or is void.
        """
        if self.awaiting or self.is_void:
            raise TooEarlyError("only a round that is at a decision, or settled, can be resampled")
        return Round._of(resampled(self._play, to_seed(seed)))

    def to_json(self) -> str:
        """Return a save of the round, as text for :meth:`from_json`.

        A save holds the hole card, if you fed it. Keep it from players.
        """
        return save_format.seal(_LIVE_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "LiveRound":
        """Load a live round from the text that :meth:`to_json` returned.

        :raises SaveError: If the save is damaged, inconsistent or from a newer release.
        """
        return LiveRound._of(save_format.unseal(_LIVE_FORMAT, text, saves.read_live_round))

    def _waiting_for(self) -> str:
        return f"awaiting {self.awaiting}" if self.awaiting else super()._waiting_for()

    def _source(self) -> object:
        return tuple([entry.value for entry in self._play.entries])

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveRound.from_json, (self.to_json(),)
