"""What holds of every round, whatever the rules, bets, cards and actions."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import (
    Action,
    CardDiscarded,
    CardsBurned,
    IllegalActionError,
    MoneyEvent,
    Round,
    Shoe,
    TooEarlyError,
    settle,
)
from tests.generators import (
    any_rules,
    bets_for,
    less_for,
    random_cards,
    seeds,
    side_bets_for,
    with_a_shoe,
)

MOST_STEPS = 7 * (2 + 7 + 8 * 21)  # Boxes, each with its offers, splits, and hands hit to the end.


def random_course(game, seed):
    """Return the round at every step. Splits are favoured, since they reach the most rules."""
    chance, course = random.Random(seed), [game]
    while not game.is_over:
        assert len(course) < MOST_STEPS
        weights = [4 if "split" in action else 1 for action in game.legal_actions]
        (action,) = chance.choices(game.legal_actions, weights)
        course.append(game := game.apply(action, amount=less_for(game, action, chance)))
    return course


@st.composite
def courses(draw):
    rules, seed = draw(any_rules), draw(seeds)
    bets = draw(bets_for(rules))
    sides = side_bets_for(rules, bets, seed)
    rules, shoe = draw(with_a_shoe(rules))
    return random_course(Round.deal(rules, bets, shoe, side_bets=sides), seed)


@given(courses())
def test_every_round_ends_and_settle_agrees(course):
    game = course[-1]
    assert [step.step for step in course] == list(range(len(course)))
    assert settle(game.rules, game.boxes, game.dealer) == game.settlement


@given(courses())
def test_cards_are_conserved(course):
    for game in course:
        view = game.view()
        held = [card for box in game.boxes for hand in box.hands for card in hand.cards]
        discarded = [event.card for event in game.events if isinstance(event, CardDiscarded)]
        burned = sum(event.count for event in game.events if isinstance(event, CardsBurned))
        seen = [*held, *discarded, *game.dealer.cards, *[None] * (view.hole_card_down + burned)]
        assert Counter(seen) == Counter(view.cards_dealt)
        assert len(seen) + game.shoe.remaining == game.shoe.size


@given(courses(), st.data())
def test_the_money_in_the_events_adds_up_to_the_settlement(course, data):
    for game in (course[-1], data.draw(st.sampled_from(course)).void()):
        moved, due = Counter(), Counter()
        for event in game.events:
            if isinstance(event, MoneyEvent):
                moved[event.box, event.kind] += event.amount
                assert (
                    Fraction(event.amount) % (Fraction(game.rules.money_unit) or Fraction(1, 10**9))
                    == 0
                )
        for wager in game.settlement.wagers:
            due[wager.box, wager.kind] += wager.net
        assert moved == due
        assert sum(moved.values()) == game.settlement.net
    assert game.settlement.net == 0


@given(courses())
def test_exactly_the_legal_actions_are_accepted_at_their_cost(course):
    for game in course[:6] + course[-3:]:
        assert list(game.legal_actions) == [a for a in Action if a in game.legal_actions]
        assert len(game.legal_actions) != 1
        before = game.view(), game.events
        for action in Action:
            if action in game.legal_actions:
                after = game.apply(action)
                assert after.events == game.events + after.events_since(game.step)
                assert after.void().settlement.staked - game.void().settlement.staked == game.cost(
                    action
                )
            else:
                with pytest.raises(IllegalActionError):
                    game.apply(action)
        assert (game.view(), game.events) == before


def all_that_shows(game):
    errors = []
    for call in (*(lambda a=a: game.cost(a) for a in Action), lambda: game.settlement, game.reveal):
        try:
            call()
        except (IllegalActionError, TooEarlyError) as error:
            errors.append(repr(error))
    shown = game.view(), game.events, game.boxes, game.dealer, game.shoe
    return errors, repr(game), repr(shown), json.dumps(game.view().to_dict())


@given(any_rules, st.data(), seeds, seeds)
def test_hidden_cards_never_show(rules, data, seed, other_seed):
    bets, cards = data.draw(bets_for(rules)), random_cards(seed, without=rules.removed_ranks)
    course = random_course(Round.deal(rules, bets, Shoe.stacked(cards)), seed)
    if len(course) == 1:
        return
    game = data.draw(st.sampled_from(course[:-1]))
    view = game.view()
    others = random_cards(other_seed, without=rules.removed_ranks)
    if view.hole_card_down and any(e.to_dict()["type"] == "dealer_peeked" for e in game.events):
        others[view.cards_dealt.index(None)] = "8C"  # The peek has shown that it makes no natural.
    stack = [card or others[at] for at, card in enumerate(view.cards_dealt)]
    twin = Round.deal(rules, bets, Shoe.stacked(stack + others[len(stack) :]))
    for event in game.events:
        if hasattr(event, "action"):
            twin = twin.apply(event.action, amount=event.for_less)
    assert all_that_shows(twin) == all_that_shows(game)
    assert (twin.void().view(), twin.void().events) == (game.void().view(), game.void().events)


@given(courses(), st.data())
def test_a_round_saved_at_any_point_goes_on_the_same(course, data):
    game = data.draw(st.sampled_from(course))
    for saved in (game, game.void(), course[-1]):
        for loaded in (Round.from_json(saved.to_json()), pickle.loads(pickle.dumps(saved))):
            assert {loaded} == {saved}
            assert (loaded.view(), loaded.shoe, loaded.audit()) == (saved.view(), saved.shoe, ())
            assert random_course(loaded, 1)[-1].void() == random_course(saved, 1)[-1].void()
