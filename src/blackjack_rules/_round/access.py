"""What tables and the Gymnasium environment may ask of a round, beyond its public methods.

Nothing outside this package touches a round's state in any other way.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._base.reasons import Reason
from .._options.rules import Rules
from .._rulebook.graph import graph_of
from .._rulebook.hand import HandState
from .._values.actions import Action
from .._values.cards import Card
from .._values.shoe import Shoe, ShoeState, open_shoe
from .._values.shuffle import Order
from . import saves
from .bets import Bets, read_bets, read_side_bets
from .dealing import ShoePlay, check_shoe
from .engine import OFFER_PHASES, Phase, answers_to
from .events import Event, labelled
from .json_fields import Fields
from .receipts import record
from .receipts.receipt import Receipt
from .round import Round
from .wagers import Choice

# For tables


def deal_unclaimed(rules: Rules, bets: object, side_bets: object, shoe: Shoe) -> Round:
    """Deal as :meth:`Round.deal` does, but leave it to the caller to use the shoe up (H7)."""
    graph, stakes, start = graph_of(rules), read_bets(rules, bets), open_shoe(shoe)
    check_shoe(graph, start)
    play = ShoePlay(rules, graph, stakes, read_side_bets(rules, stakes, side_bets), start)
    play.begin()
    return Round._of(play)


def box_to_act(game: Round) -> int:
    """Return the number of the box whose turn it is."""
    return game._play.box


def open_decisions(game: Round) -> dict[int, tuple[Choice, ...]]:
    """Return the choices of the box to act and, during offers, of each that is yet to answer."""
    play, decisions = game._play, {}
    if play.phase not in OFFER_PHASES:
        choices = tuple([play.choice(action, play.turn) for action in play.legal_actions])
        return {play.box: choices} if choices else {}
    for turn in range(play.turn, len(play.hands)):
        if offer := play.offer(play.phase, turn):
            choices = tuple([play.choice(action, turn) for action in answers_to(offer)])
            decisions[play.hands[turn].stake.box] = choices
    return decisions


def check_action(game: Round, action: object, box: object) -> None:
    """Refuse an action that :meth:`Round.apply` would, without taking it."""
    game._play.check(action, box)


def why_not(game: Round, action: Action) -> Reason:
    """Return why an action is not legal for the box to act."""
    return game._play.why_not(action)


def events_after(game: Round, earlier: Round | None, step: int | None = None) -> tuple[Event, ...]:
    """Return the events since an earlier state of the round, or all, labelled with a step."""
    start = len(earlier._play.log) if earlier else 0
    return tuple(labelled(game._play.log, game._play.step_starts, start, step))


def first_shoe(game: Round) -> Shoe:
    """Return the shoe that the round was dealt from."""
    return game._play.first_shoe


def receipt_at_table(game: Round, owners: Mapping[int, str], seeds: Sequence[str]) -> Receipt:
    """Return a round's receipt, with who owned each box and the seeds that the players gave."""
    return Receipt.from_json(record.write(game._play, owners, seeds))


def write_round(game: Round) -> dict[str, Any]:
    """Return the keys of a round's save, to go inside a table's."""
    return saves.write_round(game._play)


def read_round(fields: Fields) -> Round:
    """Read what :func:`write_round` wrote."""
    return Round._of(saves.read_round(fields))


# For the environment


def deal_from_seed(rules: Rules, bets: Bets, seed: bytes) -> Round:
    """Deal from a new shoe as :meth:`Round.deal` does, without reading the same bets again."""
    graph = graph_of(rules)
    play = ShoePlay(rules, graph, bets, {}, ShoeState(Order.started(graph.makeup, seed)))
    play.begin()
    return Round._of(play)


def deal_on(last: Round) -> Round:
    """Deal the same bets again from the shoe that a finished round left.

    The round is noted in a secret shoe, but never refused (H7): the copies of a seeded
    environment are meant to deal the same cards.
    """
    done, start = last._play, last._play.shoe_now
    play = ShoePlay(done.rules, done.graph, done.bets, {}, start)
    play.begin()
    if custody := start.order.custody:
        custody.claim(start.rounds_dealt)
    return Round._of(play)


class FaceUp(NamedTuple):
    """What is face up, about the active hand or else the last. It is quicker than a view."""

    phase: Phase
    cards: tuple[Card, ...]
    state: HandState
    box: int
    place: int  # In the box.
    hands_in_box: int
    dealer_cards: tuple[Card, ...]
    cards_dealt: Sequence[Card | None]
    discards_shuffled: bool
    pair: tuple[Card, ...]  # The first two boxes' cards, while they may yet be switched.


def face_up(game: Round) -> FaceUp:
    play = game._play
    hand = play.hands[play.turn]
    pair: tuple[Card, ...] = ()
    if play.phase in OFFER_PHASES and play.offer(Phase.SWITCH, 0):
        pair = play.hands[0].cards + play.hands[1].cards
    return FaceUp(
        play.phase,
        hand.cards,
        hand.node.state,
        hand.stake.box,
        play.place,
        play.hands_in_box,
        play.dealer_cards,
        play.cards,
        play.discards_shuffled,
        pair,
    )
