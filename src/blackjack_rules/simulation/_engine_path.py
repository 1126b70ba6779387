"""Simulation through Round, for any strategy and with no extra."""

import inspect
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any

from .._base.actions import Action
from .._base.errors import EmptyShoeError, IllegalActionError, SimulationError
from .._round.phases import Phase
from .._round.round import Round
from .._round.settlement import WagerKind
from .._rulebook.payouts import Outcome
from .._things import money
from .._things.shuffle import derive_seed
from ..strategy import Chart
from . import _tally
from ._count import Count
from ._counting import insurance_index
from ._job import Job, Seating, Strategy
from ._scale import whole_count

_HANDS_AT = {outcome: _tally.HANDS + at for at, outcome in enumerate(_tally.OUTCOMES)}
_HAND, _INSURANCE, _OFFERING = WagerKind.HAND, WagerKind.INSURANCE, Phase.INSURANCE


def play_chunk(job: Job, seed: bytes, rounds: int, stopped: Callable[[], bool]) -> list[float]:
    tally, bet, side_bets = [0.0] * _tally.SIZE, float(job.bet), [name for name, _ in job.side_bets]
    for whole, (others, own, units), game in islice(play_rounds(job, seed), rounds):
        if stopped():
            break
        net = 0.0
        if game.is_void:
            tally[_HANDS_AT[Outcome.VOID]] += own
        else:
            tally[_tally.CARDS] += len(game._play.cards)
            for wager in game.settlement.wagers:
                if wager.box < others:
                    continue
                if wager.name:
                    amounts = float(wager.stake) / bet, float(wager.net) / bet
                    _tally.add_side_bet(tally, side_bets.index(wager.name), *amounts)
                else:
                    net += float(wager.net) / bet
                    tally[_HANDS_AT[wager.outcome] if wager.kind is _HAND else _tally.INSURED] += 1
        _tally.add_round(tally, whole, own * units, net)
        if game.retires_shoe:
            _tally.end_shoe(tally, len(side_bets))
    _tally.end_shoe(tally, len(side_bets))
    return tally


def play_rounds(job: Job, seed: bytes) -> Iterator[tuple[int, Seating, Round]]:
    """Yield finished rounds without end, each with the count that it was bet on."""
    rules, decide = job.rules, _Player(job).decide
    new_count = counted = Count(rules, job.counting)
    scale, shoe = new_count._scale, rules.new_shoe(derive_seed(seed, 0))
    first, bets = whole_count(scale, new_count._exact), dict[int, Any]()
    for number in count(1):
        whole = first if counted is new_count else whole_count(scale, counted._exact)
        if whole not in bets:
            bets[whole] = _bets(job, job.seating(whole))
        seating, amounts, side_bets = bets[whole]
        game = Round.deal(rules, amounts, shoe, side_bets=side_bets)
        while game.legal_actions:
            try:
                game = game.apply(decide(game, counted, seating.others))
            except IllegalActionError as error:
                message = f"the strategy's choice {_situation(game)} is illegal: {error}"
                raise SimulationError(message) from error
            except EmptyShoeError:
                game = game.void()
        yield whole, seating, game
        if game.retires_shoe:
            counted, shoe = new_count, rules.new_shoe(derive_seed(seed, number))
        else:
            counted, shoe = counted._after(game._play.log), game.shoe


def _bets(job: Job, seating: Seating) -> tuple[Seating, object, object]:
    others, own, units = seating
    sides = {name: money.times(job.bet, bets) for name, bets in job.side_bets}
    amounts = [job.bet] * others + [money.times(job.bet, units)] * own
    return seating, amounts, dict.fromkeys(range(others, others + own), sides) if sides else None


class _Player:
    def __init__(self, job: Job) -> None:
        self._job, self._insures = job, insurance_index(job.counting) is not None
        self._ask: Callable[..., Action | str]
        if isinstance(chart := job.strategy, Chart):
            self._sees_count = bool(job.counting.plays)
            self._ask = chart.advise
            if self._sees_count:
                self._ask = lambda view, now: now.advise(chart, view)
        else:
            self._sees_count, self._ask = takes_count(chart), chart

    def decide(self, game: Round, before: Count, others: int) -> Action | str:
        play = game._play
        if others and play.box < others:
            assert self._job.others_chart is not None
            return self._job.others_chart.advise(game.view())
        if self._insures and play.phase is _OFFERING:
            return (
                game.legal_actions[0] if before._after(play.log).takes_insurance else Action.DECLINE
            )
        try:
            if self._sees_count:
                return self._ask(game.view(), before._after(play.log))
            return self._ask(game.view())
        except Exception as error:
            raise SimulationError(f"the strategy raised {error!r} {_situation(game)}") from error


def takes_count(strategy: Strategy) -> bool:
    """Whether a function needs a second argument."""
    try:
        if callable(strategy):
            inspect.signature(strategy).bind(None)
    except TypeError:
        return True
    except ValueError:  # Some built-in functions have no signature.
        pass
    return False


def _situation(game: Round) -> str:
    return f"on the hand {game.active_hand} against {game.dealer}"
