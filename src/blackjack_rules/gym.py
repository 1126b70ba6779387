"""A Gymnasium environment for blackjack. Importing this module registers ``BlackjackRules-v0``.

It needs the extra ``gym``, and raises :class:`~blackjack_rules.MissingExtraError` without it.
"""

import operator
from array import array
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Final, SupportsIndex, final

from . import presets
from ._base import checks
from ._base.actions import Action
from ._base.errors import EmptyShoeError, InputError
from ._base.extras import require_extra
from ._base.text import show
from ._options.rules import Rules
from ._round.access import FaceUp, face_up
from ._round.bets import read_bet, read_bets
from ._round.engine import Phase
from ._round.round import Round
from ._rulebook import dealer, payouts
from ._values.cards import Card, Rank, Suit
from ._values.hands import count
from ._values.money import Amount
from ._values.shoe import Shoe

require_extra("gym")

import gymnasium  # noqa: E402
import numpy as np  # noqa: E402
from gymnasium import spaces  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

__all__ = ["ACTIONS", "BlackjackEnv"]

# Trained policies depend on these two orders, so they are spelt out, and only ever added to.
ACTIONS: Final[tuple[Action, ...]] = (
    Action.HIT,
    Action.STAND,
    Action.DOUBLE,
    Action.SPLIT,
    Action.POWER_DOUBLE,
    Action.KEEP,
    Action.REPLACE,
    Action.POWER_SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.EVEN_MONEY,
    Action.DECLINE,
    Action.RESCUE,
    Action.SWITCH,
)
"""The action that each number stands for. A number never changes its meaning."""

_PHASES = {
    Phase.EARLY_SURRENDER: 0,
    Phase.INSURANCE: 1,
    Phase.PLAYING: 2,
    Phase.KEEP_OR_REPLACE: 3,
    Phase.OVER: 4,
    Phase.SWITCH: 5,
}
_FACES = {
    Card(rank, suit): array("q", (rank_number, suit_number))
    for rank_number, rank in enumerate(Rank, start=1)
    for suit_number, suit in enumerate(Suit, start=1)
}
_NO_FACE = array("q", (0, 0))
_NO_CARDS = (0,) * 10
_ONLY_STAND = (Action.STAND,)
_LONGEST_HAND = 22  # All aces.
_BONUS_CARDS = 3  # No bonus can ask about the ranks or suits of more (L2).


@final
class BlackjackEnv(gymnasium.Env[dict[str, Any], SupportsIndex]):
    """One round an episode, on one box or, in a game with a switch, on one pair of boxes.

    An action is a place in :data:`ACTIONS`. The only reward comes at the end: the round's net, in
    opening bets of one box. No side bet is placed, and nothing is staked for less.

    :param rules: The game.
    :param bet: It matters only where a ``money_unit`` rounds payouts. The default is one that
        is never rounded.
    :param render_mode: ``"ansi"`` makes :meth:`render` return the round as a line of text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's design)

    def __init__(
        self,
        rules: Rules = presets.CLASSIC,
        *,
        bet: Amount | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"render_mode must be 'ansi' or None, not {show(render_mode)}")
        self._rules = checks.instance(rules, Rules, "rules")
        self._bet = payouts.unrounded_bet(rules) if bet is None else read_bet(rules, bet)
        self._bets = read_bets(rules, [self._bet] * (2 if rules.switch else 1))
        self._shows_two_cards = dealer.cards_shown(rules) == 2
        self._game: Round | None = None
        self._is_paid = False
        self._seen_earlier: Sequence[int] = _NO_CARDS
        self.render_mode = render_mode
        self.action_space = _ActionSpace(len(ACTIONS))
        self.observation_space = self._observation_space()

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._rules

    @property
    def bet(self) -> Decimal:
        """The opening bet on each box."""
        return self._bet

    @property
    def game(self) -> Round:
        """The episode's round. It holds the shoe, so give a policy only its ``view()``."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal a round, and return its observation and an ``info`` that holds ``action_mask``.

        A round that is over at the deal still takes one step, to pay its reward, and only STAND
        is in its mask. Where the rules have a ``penetration``, a shoe lasts across episodes.

        :param seed: Starts a new shoe, and fixes every shoe after it.
        :param options: ``{"shoe": shoe}`` deals from that shoe.
        """
        shoe = _shoe_in(options) if options else None
        super().reset(seed=seed)
        self._game, self._seen_earlier = self._deal(shoe, seed is None)
        self._is_paid, observation = False, self._observe(self._game)
        return observation, {"action_mask": observation["action_mask"].copy()}

    def _deal(self, shoe: Shoe | None, may_keep_shoe: bool) -> tuple[Round, Sequence[int]]:
        """Return a new round, and the count of what its shoe had shown before."""
        rules, last = self._rules, self._game
        if shoe is not None:
            return Round.deal(rules, self._bets, shoe), _NO_CARDS
        if may_keep_shoe and last and not last.retires_shoe:
            # Only a round that is over passes its shoe on, so call off one that was abandoned.
            last = last if last.is_over else last.void()
            if not last.retires_shoe:
                return Round.deal(rules, self._bets, last.shoe), self._seen(face_up(last))
        # These are the bytes that np_random.bytes(32) gives, in a fraction of its time.
        seed = self.np_random.bit_generator.random_raw(4).astype("<u8", copy=False).tobytes()
        return Round.deal(rules, self._bets, rules.new_shoe(seed)), _NO_CARDS

    def step(
        self, action: SupportsIndex
    ) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Take an action. No episode is ever truncated.

        One that is outside the mask plays the round's default (decline, keep or stand) and sets
        ``info["illegal_action"]``, so that an agent with no mask can still finish. A round that
        uses up a whole shuffled shoe is void, and its reward is 0.

        :raises ~blackjack_rules.InputError: If the action is not a number in the action space.
        """
        game, asked = self.game, _read_action(action)
        if self._is_paid:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        legal = game.legal_actions
        is_legal = asked in (legal or _ONLY_STAND)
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
        """Return 1 for each legal action, in the form that ``action_space.sample`` takes."""
        return _mask(self.game.legal_actions).copy()

    def render(self) -> Any:
        """Return the face-up cards as a line of text, if ``render_mode`` is ``"ansi"``."""
        return repr(self.game) if self.render_mode == "ansi" else None

    def _observation_space(self) -> spaces.Dict:
        # Each Discrete starts at 0, even for a card's value, as some learners take no other.
        rules, stakes = self._rules, 2**self._rules.max_doubles + 1
        in_a_round = _LONGEST_HAND * (len(self._bets) * rules.max_hands + 1)
        parts: dict[str, spaces.Space[Any]] = {
            "phase": spaces.Discrete(len(_PHASES)),
            "total": spaces.Discrete(32),
            "soft": spaces.Discrete(2),
            "upcard": spaces.Discrete(11),
            "last_card": spaces.Discrete(11),
            "hands": spaces.Discrete(rules.max_hands + 1),
            "place": spaces.Discrete(rules.max_hands),
            "stake": spaces.Discrete(stakes),
            "free": spaces.Discrete(stakes),
            "hand": spaces.Box(0, _LONGEST_HAND, (10,), np.int64),
            "seen": spaces.Box(
                0, in_a_round if rules.infinite_deck else 16 * rules.decks, (10,), np.int64
            ),
            "action_mask": spaces.MultiBinary(len(ACTIONS)),
        }
        if self._shows_two_cards:
            parts["second_upcard"] = spaces.Discrete(11)
        if rules.bonuses:
            parts["cards"] = _faces_space(_BONUS_CARDS)
        if rules.switch:
            parts["box"], parts["pair"] = spaces.Discrete(2), _faces_space(4)
        return spaces.Dict(parts)

    def _observe(self, game: Round) -> dict[str, Any]:
        table = face_up(game)
        total, _, is_soft, _ = count(table.cards)
        observation = {
            "phase": _PHASES[table.phase],
            "total": total,
            "soft": int(is_soft),
            "upcard": table.dealer_cards[0].value,
            "last_card": table.cards[-1].value,
            "hands": table.hands_in_box,
            "place": table.place,
            "stake": sum(table.state.stakes),
            "free": table.state.free,
            "hand": np.array(_count(table.cards, _NO_CARDS), np.int64),
            "seen": np.array(self._seen(table), np.int64),
            "action_mask": _mask(game.legal_actions).copy(),
        }
        if self._shows_two_cards:
            observation["second_upcard"] = table.dealer_cards[1].value
        if self._rules.bonuses:
            observation["cards"] = _faces(table.cards[:_BONUS_CARDS], _BONUS_CARDS)
        if self._rules.switch:
            observation["box"], observation["pair"] = table.box, _faces(table.pair, 4)
        return observation

    def _seen(self, table: FaceUp) -> list[int]:
        """Count the cards that have shown, but for those that are back in the shoe (H2)."""
        earlier = _NO_CARDS if table.discards_shuffled else self._seen_earlier
        return _count(table.cards_dealt, earlier)


class _ActionSpace(spaces.Discrete):
    """Gymnasium's own check of a mask takes as long as a step, so this checks each only once."""

    def sample(self, mask: Any = None, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(mask, np.ndarray) or args or kwargs:
            return super().sample(mask, *args, **kwargs)
        allowed = _allowed(mask.tobytes(), mask.dtype, mask.shape)
        return allowed[self.np_random.integers(len(allowed))] if allowed else self.start

    def __reduce__(self) -> tuple[Any, ...]:
        # A saved model holds its action space, and should open without this library.
        return spaces.Discrete, (len(ACTIONS),), vars(self)


@lru_cache(maxsize=256)
def _allowed(data: bytes, dtype: np.dtype[Any], shape: tuple[int, ...]) -> tuple[np.intp, ...]:
    mask = np.frombuffer(data, dtype).reshape(shape)
    spaces.Discrete(len(ACTIONS), seed=0).sample(mask)  # It refuses a bad mask.
    return tuple(np.flatnonzero(mask))


def _shoe_in(options: object) -> Shoe | None:
    given = checks.mapping(options, "options")
    for key in given:
        if key != "shoe":
            raise InputError(f"the only option of reset() is 'shoe', not {show(key)}")
    return None if given["shoe"] is None else checks.instance(given["shoe"], Shoe, "shoe")


def _read_action(action: SupportsIndex) -> Action:
    try:
        number = operator.index(action)  # Learners also give arrays of no dimensions.
    except TypeError:
        number = -1
    if isinstance(action, bool) or not 0 <= number < len(ACTIONS):
        raise InputError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {show(action)}")
    return ACTIONS[number]


@cache
def _mask(legal_actions: tuple[Action, ...]) -> NDArray[np.int8]:
    """Return a mask that is shared, and so must be copied for a caller."""
    return np.array([action in (legal_actions or _ONLY_STAND) for action in ACTIONS], np.int8)


@lru_cache(maxsize=256)
def _in_bets(net: Decimal, bet: Decimal) -> float:
    return float(Fraction(net) / Fraction(bet))  # A Decimal quotient would follow the context.


def _count(cards: Iterable[Card | None], start: Sequence[int]) -> list[int]:
    """Add the face-up cards to a count of each value, from aces to tens."""
    counts = list(start)
    for card in cards:
        if card:
            counts[card.value - 1] += 1
    return counts


def _faces(cards: Sequence[Card], rows: int) -> NDArray[np.int64]:
    faces = array("q")
    for card in cards:
        faces += _FACES[card]
    return np.ndarray((rows, 2), np.int64, faces + _NO_FACE * (rows - len(cards)))


def _faces_space(rows: int) -> spaces.Box:
    return spaces.Box(0, np.array([(len(Rank), len(Suit))] * rows), dtype=np.int64)


# The environment itself refuses a step before a reset, so that needs no wrapper.
gymnasium.register("BlackjackRules-v0", f"{__name__}:BlackjackEnv", order_enforce=False)
