"""The engine path: simulation by playing real rounds, for any strategy and with no extra."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from .._base.errors import EmptyShoeError, SimulationError
from .._base.reasons import Reason
from .._counting.count import Count, count_after, whole_count_of
from .._counting.system import insurance_index
from .._counting.true_count import HIGHEST_COUNT
from .._options.options import penetration_of
from .._options.rules import Rules
from .._round.bets import Bets, SideBets, read_bets, read_side_bets
from .._round.dealing import ShoePlay
from .._round.engine import Phase, Play
from .._round.views import player_hand, view_round
from .._round.wagers import WagerKind
from .._rulebook.graph import Memo, graph_of
from .._rulebook.payouts import Outcome
from .._values import money
from .._values.actions import Action, IllegalActionError
from .._values.cards import cards_text
from .._values.shoe import ShoeState
from .._values.shuffle import Order, derive_seed
from ..analysis._policies import Policy, ask, takes_count
from ..strategy import Chart
from . import _tally
from ._job import Job, Seating, is_chart

_HANDS_AT = {outcome: _tally.HANDS + at for at, outcome in enumerate(_tally.OUTCOMES)}
# Looking up an enum's member is slow, and these are needed in every round.
_HAND = WagerKind.HAND
_OFFERING = Phase.INSURANCE
_SWITCHING = Phase.SWITCH
_as_float = lru_cache(maxsize=1024)(float)  # A Decimal converts by way of text.


class PlayedRound(NamedTuple):
    whole_count: int  # The count that it was bet on.
    seating: Seating
    play: ShoePlay


def play_chunk(job: Job, seed: bytes, rounds: int) -> list[float]:
    """Play some rounds and return their tally."""
    tally = [0.0] * _tally.SIZE
    base_bet = float(job.bet)
    side_bets = [name for name, _ in job.side_bets]
    keeps_shoes = bool(penetration_of(job.rules))
    for whole_count, seating, play in islice(play_rounds(job, seed), rounds):
        net = 0.0
        if play.is_void:
            tally[_HANDS_AT[Outcome.VOID]] += seating.own
        else:
            tally[_tally.CARDS] += len(play.cards)
            for wager in play.paid_so_far():
                if wager.box < seating.others:
                    continue
                if wager.name:  # Only a side bet has one.
                    account = 1 + side_bets.index(wager.name)
                    stake = float(wager.stake) / base_bet
                    _tally.add_to_shoe(tally, account, stake, float(wager.net) / base_bet)
                else:
                    net += _as_float(wager.net) / base_bet
                    tally[_HANDS_AT[wager.outcome] if wager.kind is _HAND else _tally.INSURED] += 1
        wagered = seating.own * seating.units
        _tally.add_round(tally, whole_count + HIGHEST_COUNT, wagered, net)
        if keeps_shoes:
            _tally.add_to_shoe(tally, 0, wagered, net)
        if play.retires_shoe and (keeps_shoes or side_bets):
            _tally.end_shoe(tally, len(side_bets))
    _tally.end_shoe(tally, len(side_bets))
    return tally


def play_rounds(job: Job, seed: bytes) -> Iterator[PlayedRound]:
    """Yield finished rounds without end."""
    sitting = Sitting(job, seed)
    bets_at = Memo(partial(_bets, job))
    while True:
        whole = sitting.whole_count
        seating, bets, side_bets = bets_at[whole]
        yield PlayedRound(whole, seating, sitting.play(bets, side_bets, seating.others))


class Sitting:
    """A player at a table, with the shoe in use and their count of it."""

    whole_count: int  # What the next round is bet on.

    def __init__(self, job: Job, seed: bytes) -> None:
        self._rules, self._graph, self._seed = job.rules, graph_of(job.rules), seed
        self._decide = _Player(job).decide
        self._new_count = Count(job.rules, job.counting)
        self._whole_at_start = whole_count_of(self._new_count)
        self._rounds = 0
        self.change_shoe()

    def change_shoe(self) -> None:
        """Bring a newly shuffled shoe, and start the count afresh."""
        seed = derive_seed(self._seed, self._rounds)
        self._shoe = ShoeState(Order.started(self._graph.makeup, seed))
        self._count, self.whole_count = self._new_count, self._whole_at_start

    def play(
        self, bets: Bets, side_bets: SideBets, others: int, spare: Decimal | None = None
    ) -> ShoePlay:
        """Play a round. ``spare`` is what a player with a bankroll has left after the bets."""
        play = ShoePlay(self._rules, self._graph, bets, side_bets, self._shoe)
        play.begin()
        while play.legal_actions:  # No one else holds the play, so it needs no copy at each move.
            try:
                if spare is None or play.box < others:
                    action = self._decide(play, self._count, others)
                    if type(action) is not Action or action not in play.legal_actions:
                        action = play.check(action)
                else:
                    action = self._decide_within(spare, play, others)
                    spare = money.subtract(spare, play.choice(action, play.turn).cost)
                play.apply(action)
                play.deal()
            except IllegalActionError as error:
                message = f"the strategy's choice {_situation(play)} is illegal: {error}"
                raise SimulationError(message) from error
            except EmptyShoeError:
                play = play.replay(len(play.step_starts) - 1)
                play.void()
        self._rounds += 1
        if play.retires_shoe:
            self.change_shoe()
        else:
            self._shoe, self._count = play.shoe_now, count_after(self._count, play.log)
            self.whole_count = whole_count_of(self._count)
        return play

    def _decide_within(self, spare: Decimal, play: Play, others: int) -> Action:
        """Have the strategy choose among the actions that the player can pay for in full (B6)."""
        legal = play.legal_actions
        covered = tuple(each for each in legal if play.choice(each, play.turn).cost <= spare)
        play.legal_actions = covered
        chosen = self._decide(play, self._count, others)
        play.legal_actions = legal
        action = play.check(chosen)
        if action not in covered:
            raise IllegalActionError(action, Reason.LOW_BALANCE, covered)
        return action


def _bets(job: Job, whole: int) -> tuple[Seating, Bets, SideBets]:
    """Return the boxes of a round that starts at a whole count, and all that is bet on them."""
    seating = job.seating(whole)
    others, own, units = seating
    bets = read_bets(job.rules, [job.bet] * others + [money.times(job.bet, units)] * own)
    sides = {
        name: money.times(job.bet, times)
        for name, times in job.side_bets
        if whole >= job.side_bet_from(name)
    }
    by_box = dict.fromkeys(range(others, others + own), sides)
    return seating, bets, read_side_bets(job.rules, bets, by_box)


class _Player:
    """Makes every decision of a job: by its strategy, or at others' boxes by basic strategy."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._insures = insurance_index(job.counting) is not None
        self._ask: Callable[..., Action | str]
        self._answers: dict[object, Action | str] | None = None  # Kept only for a fixed chart.
        strategy = job.strategy
        self._policy: Policy | None = None
        if not isinstance(strategy, Policy):
            self._sees_count = takes_count(strategy)
            self._ask = strategy
        elif not (isinstance(strategy, Chart) and is_chart(strategy)):
            self._policy = strategy
        elif job.counting.plays:
            self._sees_count = True
            self._ask = lambda view, counted: counted.advise(strategy, view)
        else:
            self._sees_count = False
            self._ask = strategy.advise
            self._answers = _answers_of(strategy, job.rules)

    def decide(self, play: Play, before: Count, others: int) -> Action | str:
        """Return the next action. ``before`` is the count as it stood when the round began."""
        if others and play.box < others:
            assert self._job.others_chart is not None
            return self._job.others_chart.advise(view_round(play))
        if self._insures and play.phase is _OFFERING:
            accepts = count_after(before, play.log).takes_insurance
            return play.legal_actions[0] if accepts else Action.DECLINE
        try:
            if self._policy is not None:
                hand, legal = play.active_hand, play.legal_actions
                return ask(self._policy, hand.cards, hand.node.state, play.dealer_cards, legal)
            if self._sees_count:
                return self._ask(view_round(play), count_after(before, play.log))
            if self._answers is None or play.phase is _SWITCHING:  # A switch goes by two hands.
                return self._ask(view_round(play))
            asked = play.active_hand.node, play.dealer, play.legal_actions
            if asked not in self._answers:
                self._answers[asked] = self._ask(view_round(play))
            return self._answers[asked]
        except Exception as error:
            message = f"the strategy raised {error!r} {_situation(play)}"
            if isinstance(error, AttributeError | TypeError) and takes_count(self._job.strategy):
                message += (
                    ". A plain function of two arguments is given a view and a count: for a "
                    "function of a hand and an upcard, write strategy.as_policy(function)"
                )
            raise SimulationError(message) from error


@lru_cache(maxsize=8)
def _answers_of(chart: Chart, rules: Rules) -> dict[object, Action | str]:
    """Return the cache of a chart's answers, which depend only on the states of the hands."""
    return {}


def _situation(play: Play) -> str:
    return f"on the hand {player_hand(play, play.turn)} against {cards_text(play.dealer_cards)}"
