"""A round and a live one show what their cards and events say, at every step."""

import random
from decimal import Decimal

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import LiveRound, Round, RoundView, presets
from tests.generators import (
    bets_for,
    less_for,
    random_cards,
    seeds,
    side_bets_for,
    with_a_shoe,
)
from tests.helpers import play, walk_away
from tests.shown import payouts, turns
from tests.shown.comparing import assert_same, assert_shows, fields_of
from tests.shown.examples import games, some_rules
from tests.shown.expected import rounds
from tests.shown.expected.dicts import sent
from tests.shown.expected.history import history
from tests.shown.felt import Felt
from tests.shown.hands import Hand


def felt_of(game):
    return Felt(game.rules, [event.to_dict() for event in game.events])


def check(game, felt):
    """Bring the felt up to date, and check all that the round shows."""
    events = [event.to_dict() for event in game.events]
    for event in events[len(felt.events) :]:
        felt.see(event)
    assert events == felt.events  # The felt works out each one's step, index and hand_id.
    view = rounds.round_view(felt)
    assert_shows(game.view(), view)
    assert game.history() == history(felt)
    check_properties(game, felt, view)
    check_settled_events(felt)


def check_properties(game, felt, view):
    """A round has some of its view's fields itself, and makes them by another path."""
    for name in (
        "step",
        "phase",
        "is_over",
        "is_void",
        "dealer",
        "legal_actions",
        "default_action",
    ):
        assert_same(fields_of(getattr(game, name)), view[name], name)
    turn = turns.turn(felt)
    active = rounds.player_hand_fields(turn.hand) if turn.actions else None
    assert_same(fields_of(game.active_hand), active, "active_hand")
    for box, watched in zip(game.boxes, felt.boxes.values(), strict=True):
        hands = [rounds.player_hand_fields(hand) for hand in watched.hands]
        assert_same(fields_of(box.hands), hands, f"box {box.number}")


def check_settled_events(felt):
    if felt.is_void:
        assert sum(Decimal(event.get("amount", 0)) for event in felt.events) == 0
        return
    wagers = payouts.wagers(felt)
    settled = [event for event in felt.events if event["type"] == "wager_settled"]
    assert len(settled) == len(wagers)
    for event in settled:
        box = felt.boxes[event["box"]]
        wager = sent(rounds.result(wagers, box, event["kind"], event["hand"], event["name"]))
        told = event["outcome"], event["amount"], event["line"]
        assert told == (wager["outcome"], wager["returned"], wager["line"])


def acted(game, chance):
    """Take a random action, with a leaning to those that are seldom legal."""
    weights = [1 if action in ("hit", "stand") else 2 for action in game.legal_actions]
    (action,) = chance.choices(game.legal_actions, weights)
    return game.apply(action, amount=less_for(game, action, chance))


def play_and_check(game, move, chance):
    """Check each step, some again after a save, and a void at the end or on the way."""
    felt = Felt(game.rules)
    check(game, felt)
    while not game.is_over and chance.random() > 0.01:
        game = move(game, felt)
        check(game, felt)
        if chance.random() < 0.15:
            game = type(game).from_json(game.to_json())
            check(game, felt)
    for ending in (game, game.void()):
        check(ending, felt)
        check(type(game).from_json(ending.to_json()), felt)


@games(share=1 / 2)
@given(some_rules, st.data(), seeds)
def test_a_round(rules, data, seed):
    chance, bets = random.Random(seed), data.draw(bets_for(rules))
    (rules, shoe), side_bets = data.draw(with_a_shoe(rules)), side_bets_for(rules, bets, seed)
    game = Round.deal(rules, bets, shoe, side_bets=side_bets)
    play_and_check(game, lambda game, _: acted(game, chance), chance)


@games(share=1 / 5)
@given(some_rules, st.data(), seeds)
def test_a_live_round(rules, data, seed):
    rules = rules.replace(infinite_deck=True)  # So that it takes any number of one card.
    chance, bets = random.Random(seed), data.draw(bets_for(rules))
    cards = random_cards(seed, without=rules.removed_ranks)
    hole_card = cards.pop()

    def move(game, felt):
        match game.awaiting and game.awaiting.kind:
            case None:
                return acted(game, chance)
            case "hole_card":
                return game.feed(chance.choice([hole_card, None]))
            case "peek":
                felt.is_natural_announced = Hand([*felt.dealer.cards, hole_card]).is_ace_and_ten
                return game.peek(felt.is_natural_announced)
            case "hole_card_turned":
                return game.feed(hole_card)
        return game.feed(cards.pop())

    game = LiveRound.deal(rules, bets, side_bets=side_bets_for(rules, bets, seed))
    play_and_check(game, move, chance)


def test_a_round_in_which_the_shoe_runs_out():
    rules = presets.CLASSIC.replace(decks=1, penetration=0.9, burn_cards=2)
    chance, shoe = random.Random(0), rules.new_shoe(0)
    while shoe.remaining > 11:
        shoe = walk_away(Round.deal(rules, [10], shoe)).shoe
    game = Round.deal(rules, [10] * 5, shoe)
    play_and_check(game, lambda game, _: acted(game, chance), chance)
    assert walk_away(game).view().discards_shuffled


def test_a_field_that_is_not_checked_fails():
    @attrs.frozen(slots=False)
    class GrownView(RoundView):
        streak: int = 0

        @property
        def is_lucky(self):
            return False

    game = play(presets.CLASSIC, "T 9 6 8 K", "hit")
    grown = GrownView(**attrs.asdict(game.view(), recurse=False))
    with pytest.raises(AssertionError, match=r"streak is not checked\s+view.is_lucky is not"):
        assert_shows(grown, rounds.round_view(felt_of(game)))
