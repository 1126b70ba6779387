"""The vector environment: Gymnasium's vector API over many rounds that are played at once."""

from decimal import Decimal
from typing import Any, ClassVar, NoReturn, TypeAlias, final

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ... import presets
from ..._base import checks
from ..._base.errors import InputError
from ..._base.hints import Hinting
from ..._base.text import show
from ..._options.rules import Rules
from ..._rulebook.numbered import Bools, Floats, Ints
from ..._values.money import Amount
from .._actions import ACTIONS, ActionSpace
from .._arguments import Game, opening_bet, read_rules, read_seed
from .._observations import BONUS_CARDS, observation_space
from .._reseeding import Reseeding
from .rounds import Rounds
from .shoes import Shoes
from .tables import OVER, Tables, look_up

Batch: TypeAlias = dict[str, NDArray[Any]]

MOST_ENVS = 2**20

_USE_SINGLES = (
    "for single environments in one vector, call "
    'gymnasium.make_vec("BlackjackRules-v0", num_envs, vectorization_mode="sync")'
)
_NO_RENDERING = f"the vector environment renders nothing; {_USE_SINGLES}"

_METADATA: dict[str, Any] = {"render_modes": []}
if hasattr(gymnasium.vector, "AutoresetMode"):  # Gymnasium 1.0 has this mode alone, and no name.
    _METADATA["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP


@final
class BlackjackVectorEnv(
    Hinting, Reseeding, gymnasium.vector.VectorEnv[Batch, ArrayLike, NDArray[Any]]
):
    """Many environments that step together, which is far faster than stepping them one by one.

    Each plays like a :class:`BlackjackEnv`, and has its own shoe. When an environment's episode has
    ended, its next step deals a new round. That step ignores the action, and its reward is 0.
    ``gymnasium.make_vec`` returns one of these, unless it is asked for another mode.

    :param rules: The game: its rules, a preset's name, or a dict for :meth:`.Rules.from_dict`.
    :param num_envs: How many environments, from 1 to 1,048,576.
    :param bet: The opening bet. It matters only if the rules have a ``money_unit``, which rounds
        payouts. The default is a bet on which no payout is rounded.
    :param render_mode: Only ``None``, since it renders nothing.
    """

    _hints: ClassVar = {("envs", "game", "call", "get_attr", "set_attr"): _USE_SINGLES}

    def __init__(
        self,
        rules: Game = presets.CLASSIC,
        num_envs: int = 1,
        *,
        bet: Amount | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError(_NO_RENDERING)
        super().__init__()
        self._rules = rules = read_rules(rules)
        self._bet = opening_bet(rules, bet)
        self.num_envs = checks.whole_number(num_envs, "num_envs", 1, MOST_ENVS)
        self.metadata = dict(_METADATA)
        self.single_action_space = ActionSpace(len(ACTIONS))
        self.single_observation_space = observation_space(rules)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

        self._tables = Tables(rules, self._bet)
        self._shoes = Shoes(rules, self.num_envs, self.np_random)
        self._rounds = Rounds(self._tables, self._shoes, self.num_envs)
        self._is_paid = np.zeros(self.num_envs, bool)
        self._is_reset = False

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def bet(self) -> Decimal:
        """The opening bet on each box."""
        return self._bet

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Batch, dict[str, Any]]:
        """Deal a round in each environment, and return the observations and the infos.

        ``infos["action_mask"]`` has a row of legal actions for each environment.

        :param seed: One number for all the environments. It starts new shoes, and the same seed and
            actions then always give the same cards.
        :param options: Pass ``{"reset_mask": mask}``, with a NumPy array of bools, to reset only
            the environments for which it is true.
        """
        is_dealt = self._read_reset_mask(options)
        if not (self._is_reset or is_dealt.all()):
            raise gymnasium.error.ResetNeeded("call reset() with no reset_mask first")
        dealing, nowhere = np.flatnonzero(is_dealt), np.zeros(0, np.int64)
        if seed is not None:
            advice = f". The environments share a generator; {_USE_SINGLES}"
            super().reset(seed=read_seed(seed, advice))
            self._was_given_seed = True
            self._shoes.replace(dealing)
        self._advance(dealing, nowhere, nowhere)
        self._is_paid[dealing], self._is_reset = False, True
        observations = self._observe()
        masks = observations["action_mask"] * is_dealt[:, None]
        return observations, {"action_mask": masks, "_action_mask": is_dealt}

    def step(self, actions: ArrayLike) -> tuple[Batch, Floats, Bools, Bools, dict[str, Any]]:
        """Take an action in each environment.

        It returns ``(observations, rewards, terminated, truncated, infos)``, with a row for each
        environment. If an environment's mask does not allow its action, the round's default is
        played instead (decline, keep or stand), and ``infos["illegal_action"]`` marks it. No
        episode is ever truncated.

        :raises ~blackjack_rules.InputError: Unless ``actions`` holds one number from the action
            space for each environment.
        """
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset() first")
        asked, rounds = self._read_actions(actions), self._rounds
        is_playing = ~self._is_paid
        taken = look_up(self._tables.decisions.taken, rounds.decision, asked)
        self._advance(np.flatnonzero(self._is_paid), np.flatnonzero(rounds.decision != OVER), taken)
        # A round that is over at the deal is paid at its next step, as in the single environment.
        self._is_paid = is_playing & (rounds.decision == OVER)

        observations = self._observe()
        infos = {
            "action_mask": observations["action_mask"].copy(),
            "_action_mask": np.ones(self.num_envs, bool),
            "illegal_action": is_playing & (taken != asked),
            "_illegal_action": is_playing,
        }
        rewards = np.where(self._is_paid, rounds.net, 0.0)
        return observations, rewards, self._is_paid.copy(), np.zeros(self.num_envs, bool), infos

    def action_masks(self) -> NDArray[np.int8]:
        """Return a row for each environment, with 1 for each of its legal actions."""
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset() first")
        masks: NDArray[np.int8] = self._tables.decisions.mask.take(self._rounds.decision, axis=0)
        return masks

    def render(self) -> NoReturn:
        """Raise :class:`~blackjack_rules.InputError`, which says how to get a vector that can."""
        raise InputError(_NO_RENDERING)

    def _advance(self, dealing: Ints, deciding: Ints, actions: Ints) -> None:
        self._shoes.random = self.np_random  # A seed, a copy or the caller may have replaced it.
        self._rounds.advance(dealing, deciding, actions)

    def _observe(self) -> Batch:
        """Return new arrays, which the caller may keep or change."""
        tables, rounds, hand = self._tables, self._rounds, self._rounds.hand
        soft = tables.hands.soft[hand.state]
        observations: Batch = {
            "phase": tables.decisions.phase[rounds.decision],
            "total": hand.hard_total + 10 * soft,
            "soft": soft,
            "upcard": tables.cards.value[rounds.upcard],
            "last_card": hand.last_value.copy(),
            "hands": rounds.hands_in_box.copy(),
            "place": rounds.place.copy(),
            "stake": tables.hands.stake[hand.state],
            "free": tables.hands.free[hand.state],
            "hand": hand.counts.astype(np.int64),
            "seen": self._shoes.seen.astype(np.int64),
            "action_mask": self.action_masks(),
        }
        if tables.dealer.shows_hole_card:
            observations["second_upcard"] = tables.cards.value[rounds.hole_card]
        if self._rules.bonuses:
            is_held = np.arange(BONUS_CARDS) < hand.size[:, None]
            observations["cards"] = self._faces(hand.cards[:, :BONUS_CARDS], is_held)
        if self._rules.switch:
            may_switch = tables.decisions.is_offer[rounds.decision]
            may_switch &= rounds.may_switch(np.arange(self.num_envs))
            pair = np.stack([rounds.firsts, rounds.seconds], axis=2).reshape(self.num_envs, 4)
            observations["box"] = rounds.box.copy()
            observations["pair"] = self._faces(pair, may_switch[:, None])
        return observations

    def _faces(self, cards: Ints, is_shown: Bools) -> Ints:
        """Return each card's rank and suit, or two zeros where it is not shown."""
        return self._tables.cards.rank_and_suit.take(np.where(is_shown, cards, -1), axis=0)

    def _read_actions(self, actions: ArrayLike) -> Ints:
        wanted = f"actions must be {self.num_envs:,} whole numbers from 0 to {len(ACTIONS) - 1}"
        try:
            given = np.asarray(actions)
        except ValueError:
            raise InputError(f"{wanted}, not {show(actions)}") from None
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(f"{wanted}, not an array of {given.dtype} with shape {given.shape}")
        if given.min() < 0 or given.max() >= len(ACTIONS):
            place = np.flatnonzero((given < 0) | (given >= len(ACTIONS)))[0]
            raise InputError(f"{wanted}, but that of environment {place} is {given[place]}")
        return given.astype(np.int64, copy=False)

    def _read_reset_mask(self, options: object) -> Bools:
        given = {} if options is None else checks.mapping(options, "options")
        for key in given:
            if key != "reset_mask":
                cause = f"the only option of a vector's reset() is 'reset_mask', not {show(key)}"
                raise InputError(f"{cause}; {_USE_SINGLES}" if key == "shoe" else cause)
        mask = given.get("reset_mask", np.ones(self.num_envs, bool))
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (bool, (self.num_envs,)):
            raise InputError(f"reset_mask must be a NumPy array of {self.num_envs:,} bools")
        return mask.copy()
