"""The single environment, which plays each episode as a round of the engine."""

from array import array
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, SupportsIndex, TypeAlias, final

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import presets
from .._base import checks
from .._base.errors import EmptyShoeError, InputError
from .._base.text import show
from .._options.rules import Rules
from .._round.access import FaceUp, deal_from_seed, deal_on, face_up
from .._round.bets import read_bets
from .._round.round import Round
from .._rulebook import dealer
from .._values.cards import Card
from .._values.hands import count
from .._values.money import Amount
from .._values.shoe import Shoe
from ._actions import ACTIONS, ONLY_STAND, ActionSpace, mask_of, read_action
from ._arguments import Game, boxes_played, opening_bet, read_rules, read_seed
from ._observations import BONUS_CARDS, FACES, PHASES, observation_space
from ._reseeding import Reseeding

_Counts: TypeAlias = "array[int]"

_NO_FACE = array("q", (0, 0))
_NO_CARDS = array("q", [0] * 10)  # NumPy takes an array several times as fast as a list.


class _NoRoundYetError(gymnasium.error.ResetNeeded, AttributeError):
    """It is an ``AttributeError`` too, so that ``hasattr(env, "game")`` has an answer."""


@final
class BlackjackEnv(Reseeding, gymnasium.Env[dict[str, Any], SupportsIndex]):
    """A Gymnasium environment in which each episode is one round of blackjack.

    The agent plays one box, or one pair of boxes in a game with a switch. An action is an index
    into :data:`ACTIONS`. The only reward comes at the end. It is the round's net, divided by the
    opening bet of one box. The agent places no side bets, and cannot double or insure for less than
    the full amount.

    :param rules: The game: its rules, a preset's name, or a dict for :meth:`.Rules.from_dict`.
    :param bet: The opening bet. It matters only if the rules have a ``money_unit``, which rounds
        payouts. The default is a bet on which no payout is rounded.
    :param render_mode: ``"ansi"`` makes :meth:`render` return the round as a line of text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's design)
    _may_keep_shoe = True

    def __init__(
        self,
        rules: Game = presets.CLASSIC,
        *,
        bet: Amount | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"render_mode must be 'ansi' or None, not {show(render_mode)}")
        super().__init__()
        self._rules = rules = read_rules(rules)
        self._bet = opening_bet(rules, bet)
        self._bets = read_bets(rules, [self._bet] * boxes_played(rules))
        self._shows_two_cards = dealer.cards_shown(rules) == 2
        self._game: Round | None = None
        self._is_paid = False
        self._seen_earlier = _NO_CARDS
        self.render_mode = render_mode
        self.action_space = ActionSpace(len(ACTIONS))
        self.observation_space = observation_space(rules)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._seen_earlier = array("q", self._seen_earlier)  # An old pickle has a tuple or a list.

    def _reseed(self) -> None:
        super()._reseed()
        self._may_keep_shoe = False  # Its order is already fixed.

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def bet(self) -> Decimal:
        """The opening bet on each box."""
        return self._bet

    @property
    def game(self) -> Round:
        """The episode's round. It holds the hidden cards too, so give an agent only its view."""
        if self._game is None:
            raise _NoRoundYetError("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal a round, and return its observation and an ``info`` that holds ``action_mask``.

        A round can be over as soon as it is dealt, as with a natural. It still takes one step to
        pay its reward, and the mask for that step allows only a stand. If the rules have a
        ``penetration``, a shoe lasts for several episodes.

        :param seed: A seed starts a new shoe, and fixes the order of that shoe and all later ones.
        :param options: Pass ``{"shoe": shoe}`` to deal from a shoe of your own. A shuffled
            shoe that has no seed of yours can be given only once (rule H7).
        """
        shoe = _shoe_in(options) if options else None
        if seed is not None:
            seed = read_seed(seed)
        # This deal comes first, so that a shoe which is refused leaves the seed as it was.
        given = None if shoe is None else Round.deal(self._rules, self._bets, shoe)
        if seed is not None:
            super().reset(seed=seed)
            self._was_given_seed, self._may_keep_shoe = True, False
        self._game, self._seen_earlier = (given, _NO_CARDS) if given else self._deal()
        self._is_paid, self._may_keep_shoe = False, True
        observation = self._observe(self._game)
        return observation, {"action_mask": observation["action_mask"].copy()}

    def _deal(self) -> tuple[Round, _Counts]:
        """Return a new round, and the count of what its shoe had shown before."""
        last = self._game
        if self._may_keep_shoe and last and not last.retires_shoe:
            # Only a round that is over passes its shoe on, so call off one that was abandoned.
            last = last if last.is_over else last.void()
            if not last.retires_shoe:
                return deal_on(last), self._seen(face_up(last))
        # These are the bytes that np_random.bytes(32) gives, in a fraction of its time.
        seed = self.np_random.bit_generator.random_raw(4).astype("<u8", copy=False).tobytes()
        return deal_from_seed(self._rules, self._bets, seed), _NO_CARDS

    def step(
        self, action: SupportsIndex
    ) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Take an action, and return ``(observation, reward, terminated, truncated, info)``.

        If the mask does not allow the action, the round's default is played instead (decline, keep
        or stand), and ``info["illegal_action"]`` is true. An agent that ignores the mask can
        therefore still finish. No episode is ever truncated. A round that uses up a whole shuffled
        shoe is void, and its reward is 0.

        :raises ~blackjack_rules.InputError: If the action is not a number in the action space.
        """
        game, asked = self.game, read_action(action)
        if self._is_paid:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        legal = game.legal_actions
        is_legal = asked in (legal or ONLY_STAND)
        taken = asked if asked in legal else game.default_action
        if taken:
            try:
                game = self._game = game.apply(taken)
            except EmptyShoeError:
                if game.shoe.decks is None:  # A stacked shoe that is too short is a mistake.
                    raise
                game = self._game = game.void()
        self._is_paid = game.is_over
        reward = _in_bets(game.settlement.net, self._bet) if self._is_paid else 0.0
        observation = self._observe(game)
        info = {"action_mask": observation["action_mask"].copy(), "illegal_action": not is_legal}
        return observation, reward, self._is_paid, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return an array with 1 for each legal action, as a mask for ``action_space.sample``."""
        return mask_of(self.game.legal_actions).copy()

    def render(self) -> Any:
        """Return the face-up cards as a line of text, if ``render_mode`` is ``"ansi"``."""
        return repr(self.game) if self.render_mode == "ansi" else None

    def _observe(self, game: Round) -> dict[str, Any]:
        table = face_up(game)
        total, _, is_soft, _ = count(table.cards)
        observation = {
            "phase": PHASES[table.phase],
            "total": total,
            "soft": int(is_soft),
            "upcard": table.dealer_cards[0].value,
            "last_card": table.cards[-1].value,
            "hands": table.hands_in_box,
            "place": table.place,
            "stake": sum(table.state.stakes),
            "free": table.state.free,
            "hand": np.ndarray(10, np.int64, _count(table.cards, _NO_CARDS)),
            "seen": np.ndarray(10, np.int64, self._seen(table)),
            "action_mask": mask_of(game.legal_actions).copy(),
        }
        if self._shows_two_cards:
            observation["second_upcard"] = table.dealer_cards[1].value
        if self._rules.bonuses:
            observation["cards"] = _faces(table.cards[:BONUS_CARDS], BONUS_CARDS)
        if self._rules.switch:
            observation["box"], observation["pair"] = table.box, _faces(table.pair, 4)
        return observation

    def _seen(self, table: FaceUp) -> _Counts:
        """Count the cards that have shown, but for those that are back in the shoe (H2)."""
        earlier = _NO_CARDS if table.discards_shuffled else self._seen_earlier
        return _count(table.cards_dealt, earlier)


def _shoe_in(options: object) -> Shoe | None:
    given = checks.mapping(options, "options")
    for key in given:
        if key != "shoe":
            raise InputError(f"the only option of reset() is 'shoe', not {show(key)}")
    return None if given["shoe"] is None else checks.instance(given["shoe"], Shoe, "shoe")


@lru_cache(maxsize=256)
def _in_bets(net: Decimal, bet: Decimal) -> float:
    return float(Fraction(net) / Fraction(bet))  # A Decimal quotient would follow the context.


def _count(cards: Iterable[Card | None], start: _Counts) -> _Counts:
    """Add the face-up cards to a count of each value, from aces to tens."""
    counts = start[:]
    for card in cards:
        if card:
            counts[card.value - 1] += 1
    return counts


def _faces(cards: Sequence[Card], rows: int) -> NDArray[np.int64]:
    faces = array("q")
    for card in cards:
        faces += FACES[card]
    return np.ndarray((rows, 2), np.int64, faces + _NO_FACE * (rows - len(cards)))
