"""Simulation through Round, for any strategy and with no extra."""

from collections.abc import Callable, Iterator
from itertools import count, islice

from .._base.actions import Action
from .._base.errors import EmptyShoeError, IllegalActionError, SimulationError
from .._round.engine import Phase
from .._round.round import Round, unwrap
from .._round.settlement import WagerKind
from .._rulebook.payouts import Outcome
from .._things import money
from .._things.shoe import Shoe
from .._things.shuffle import derive_seed
from ..strategy import Chart
from . import _tally
from ._counting import Count, whole_count
from ._job import Job


def play_chunk(job: Job, seed: bytes, rounds: int, stopped: Callable[[], bool]) -> list[float]:
    tally = [0.0] * _tally.SIZE
    for before, game in islice(play_rounds(job, seed), rounds):
        if stopped():
            break
        net = 0.0
        if game.is_void:
            tally[_tally.HANDS + _tally.OUTCOMES.index(Outcome.VOID)] += job.boxes
        else:
            tally[_tally.CARDS] += len(unwrap(game).cards)
            for wager in game.settlement.wagers:
                net += job.in_bets(wager.net)
                if wager.kind is WagerKind.HAND:
                    tally[_tally.HANDS + _tally.OUTCOMES.index(wager.outcome)] += 1
                else:
                    tally[_tally.INSURED] += 1
        _tally.add_round(tally, whole_count(before.true_count), job.boxes * before.bet_units, net)
        if game.retires_shoe:
            _tally.end_shoe(tally)
    _tally.end_shoe(tally)
    return tally


def play_rounds(job: Job, seed: bytes) -> Iterator[tuple[Count, Round]]:
    """Yield finished rounds without end, each with the count that it was bet on."""
    seeds = (derive_seed(seed, number) for number in count())
    shoe = Shoe.shuffled(job.rules.decks, next(seeds))
    counted = Count(job.rules.decks, job.counting)
    while True:
        game = Round.deal(job.rules, [money.times(job.bet, counted.bet_units)] * job.boxes, shoe)
        while not game.is_over:
            game = _take_turn(job, counted, game)
        yield counted, game
        counted = counted.observe(game.events)
        shoe = game.next_shoe(next(seeds))


def _take_turn(job: Job, counted: Count, game: Round) -> Round:
    action: Action | str
    if game.phase is Phase.INSURANCE and job.counting.insure_at is not None:
        action = (
            game.legal_actions[0]
            if counted.observe(game.events).takes_insurance
            else Action.DECLINE
        )
    else:
        decide = job.strategy.advise if isinstance(job.strategy, Chart) else job.strategy
        try:
            action = decide(game.view())
        except Exception as error:
            raise SimulationError(f"the strategy raised {error!r} {_situation(game)}") from error
    try:
        return game.apply(action)
    except IllegalActionError as error:
        raise SimulationError(
            f"the strategy's choice {_situation(game)} is illegal: {error}"
        ) from error
    except EmptyShoeError:
        return game.void()


def _situation(game: Round) -> str:
    return f"on the hand {game.active_hand} against {game.dealer}"
