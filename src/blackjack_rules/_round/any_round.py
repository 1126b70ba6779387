"""What a round dealt from a shoe and a live one have in common: reading it, and acting in it."""

from decimal import Decimal
from typing import Generic, Self, TypeVar

from .._base import checks
from .._base.actions import Action
from .._base.errors import TooEarlyError
from .._base.records import new
from .._rules.rules import Rules
from .._things import money
from .._things.boxes import Box
from .._things.hands import Hand, PlayerHand, make_hand
from .._things.money import Amount
from . import history, saves, viewing
from .choices import default_action
from .engine import Play
from .events import Event, labelled
from .phases import Phase
from .settlement import Settlement
from .views import RoundView

P = TypeVar("P", bound=Play)


class _AnyRound(Generic[P]):
    __slots__ = ("_play",)

    _play: P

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
        """Return the round after an action.

        :param action: One of :attr:`legal_actions`.
        :param step: The step that the player saw. Pass it, so that a double click acts once.
        :param box: The number of the player's box. Pass it where boxes have different owners.
        :param amount: The stake of a double or of insurance, where the rules allow it for less.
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
        """Return the further stake that a legal action needs, which may be 0."""
        return self._play.choice(self._play.check(action), self._play.turn).cost

    def void(self) -> Self:
        """Call the round off, even after settlement (T13). A void round is returned as it is."""
        if self._play.is_void:
            return self
        play = self._play.copy()
        play.void()
        return self._of(play)

    def at(self, step: int) -> Self:
        """Return the round as it was at an earlier :attr:`step`, from which play can branch."""
        step = checks.whole_number(step, "step", 0, self.step)
        return self if step == self.step else self._of(self._play.replay(step))

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._play.rules

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the active hand may do. It is empty when no decision is awaited."""
        return self._play.legal_actions

    @property
    def default_action(self) -> Action | None:
        """The action that stakes nothing more (decline, keep or stand), for a time-out."""
        return default_action(self._play.legal_actions)

    @property
    def phase(self) -> Phase:
        """What the round is waiting for."""
        return viewing.phase_of(self._play)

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
        return tuple([viewing.box_of(self._play, number) for number in self._play.bets])

    @property
    def dealer(self) -> Hand:
        """The dealer's face-up cards, upcard first."""
        return make_hand(self._play.dealer_cards)

    @property
    def active_box(self) -> Box | None:
        """The box whose turn it is, or ``None`` once the round is over."""
        return viewing.box_of(self._play, self._play.box) if self._play.legal_actions else None

    @property
    def active_hand(self) -> PlayerHand | None:
        """The hand whose turn it is, or ``None`` once the round is over."""
        play = self._play
        return viewing.player_hand(play, play.turn) if play.legal_actions else None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far. Each move only adds to the end."""
        return tuple(labelled(self._play.log, self._play.step_starts))

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions taken so far, in order."""
        return tuple([taken.action for taken in self._play.actions])

    def events_since(self, step: int) -> tuple[Event, ...]:
        """Return the events that came after the round was at an earlier :attr:`step`."""
        log, starts = self._play.log, self._play.step_starts
        start = (*starts, len(log))[checks.whole_number(step, "step", 0, self.step)]
        return tuple(labelled(log, starts, start))

    def view(self) -> RoundView:
        """Return what a player may see."""
        return viewing.view_round(self._play)

    def history(self) -> str:
        """Return a short account of the round for a log or a dispute. It shows no hidden card."""
        return "\n".join(history.lines(self.rules, self.events, self.view()))

    def audit(self) -> tuple[str, ...]:
        """Replay the round under this release's rules, and return each difference found.

        A shoe of other decks than the rules have is one.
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
