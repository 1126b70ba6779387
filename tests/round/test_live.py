"""Rounds whose cards come from outside."""

import pickle
import random

import pytest
from hypothesis import given

from blackjack_rules import (
    CorrectionError,
    InputError,
    LiveRound,
    Round,
    Rules,
    SaveError,
    TooEarlyError,
    presets,
)
from blackjack_rules._values.shoe import open_shoe
from blackjack_rules.analysis import action_values
from blackjack_rules.strategy import basic_strategy
from tests.generators import any_rules, seeds, side_bets_for
from tests.helpers import booked, ranks, refusal, results, suited
from tests.round.test_properties import random_course
from tests.saving import edited, mangled

ANSWERS = {"?": None, "yes": True, "no": False}


def live(rules, entries, bets=(10,)):
    """Enter cards, actions, ? for an unknown hole card, and the peek's yes or no."""
    game = LiveRound.deal(rules, bets)
    for entry in entries.split():
        if entry in ANSWERS:
            game = game.feed(None) if entry == "?" else game.peek(ANSWERS[entry])
        else:
            game = game.apply(entry) if entry.islower() else game.feed(suited(entry))
    return game


def test_it_says_who_gets_each_card():
    game, asked = LiveRound.deal(Rules(), {1: 10, 4: 10}), []
    for card in ("8S", "9S", "TS", "8H", "9H", None):
        asked.append(str(game.awaiting))
        assert (game.phase, game.legal_actions, game.active_hand) == ("dealing", (), None)
        game = game.feed(card)
    assert asked == [
        *("a card for box 1, hand 0", "a card for box 4, hand 0", "a card for the dealer"),
        *("a card for box 1, hand 0", "a card for box 4, hand 0", "the hole card"),
    ]
    assert repr(game) == "<LiveRound: 8S 8H, 9S 9H against TS; awaiting the peek>"
    game = game.peek(False).apply("split").feed("TD").apply("stand")
    assert (game.awaiting.kind, game.awaiting.box, game.awaiting.hand) == ("hand", 1, 1)


def test_the_hole_card_stays_unknown_until_it_is_turned():
    game = live(Rules(), "T A 9 ? decline no stand")
    assert (game.awaiting.kind, game.view().hole_card_down) == ("hole_card_turned", True)
    assert refusal(game.feed, "KD") == ("contradicts_peek", {"card": "KD"})
    assert results(game.feed("7D")) == [("win", 10)]
    game = live(Rules(), "T A 9 ? insure yes")
    assert refusal(game.feed, "7D")[0] == "contradicts_peek"
    assert results(game.feed("KD")) == [("lose", -10), ("win", 10)]


def test_a_hole_card_that_is_fed_does_not_show():
    game = live(Rules(), "T 9 9 4D")
    assert "4D" not in f"{game} {game.view()} {game.events} {game.history()}"


@pytest.mark.parametrize(
    ("entries", "call", "reason"),
    [
        ("AH", lambda game: game.feed("AH"), "not_in_shoe"),
        ("", lambda game: game.feed("TH"), "not_in_shoe"),
        ("", lambda game: game.feed("K"), "not_a_card"),
        ("", lambda game: game.feed(None), "not_a_card"),
        ("", lambda game: game.peek(False), "not_awaited"),
        ("K", lambda game: game.apply("hit"), "still_dealing"),
        ("K", lambda game: game.feed("2S", point=0), "stale_step"),
        ("K", lambda game: game.settlement, "too_early"),
        ("K", lambda game: game.resample(), "too_early"),
        ("K Q 9 ?", lambda game: game.feed("2S"), "not_awaited"),
        ("K 5 9 ?", lambda game: game.feed("2S"), "not_awaited"),
        ("K 5 9 ?", lambda game: game.correct(3, "2S"), "bad_input"),
        ("K 5 9 ?", lambda game: game.correct(2, "KS"), "not_in_shoe"),
        ("K Q 9 J stand", lambda game: game.feed("2S"), "not_awaited"),
    ],
)
def test_what_cannot_be_entered_is_refused(entries, call, reason):
    assert refusal(call, live(Rules(decks=1, removed_ranks=["T"]), entries))[0] == reason


def test_a_misread_card_is_put_right_and_the_round_is_paid_again():
    game = live(Rules(), "T T 9 ? no stand 8")
    assert results(game) == [("win", 10)]
    assert game.correct(2, "7S") == live(Rules(), "T T 7 ? no stand 8")
    assert results(game.correct(3, "9D")) == [("push", 0)]
    assert game.void().correct(2, "7S").is_void
    assert game.correct(3, "2D").awaiting.kind == "dealer"


@pytest.mark.parametrize(
    ("entries", "place", "card", "point", "cause"),
    [
        ("T T 6 6 6 ? hit 2 hit 2", 6, "KD", 8, "another box's turn"),
        ("8 T 6 8 6 ? split 2", 3, "9D", 6, "not a pair"),
        ("T T 6 9 9 ? stand stand 4 8", 5, "AD", 9, "nothing more is due in place of a card"),
        ("T T T 9 9 ? no stand", 2, "6D", 6, "an action is due in place of the peek"),
        ("A T 6 A 6 ? split 5 hit 2 stand", 6, "KD", 8, "has to deal or peek first"),
    ],
)
def test_a_correction_that_would_change_later_play_names_the_point_to_go_back_to(
    entries, place, card, point, cause
):
    game = live(Rules(hit_split_aces=True), entries, bets=[10, 10])
    with pytest.raises(CorrectionError, match=rf"{cause}.*rewind\({point}\)") as caught:
        game.correct(place, card)
    corrected = game.rewind(caught.value.point).correct(place, card)
    assert str(corrected.view().cards_dealt[place]) == card


def test_a_correction_never_hands_an_action_to_another_hand():
    game = live(Rules(), "9 6 9 ? split 9 split 3 hit T 4 stand")
    with pytest.raises(CorrectionError):
        game.correct(6, "2D")


def test_a_live_advisor():
    game = live(presets.CLASSIC, "T K 6 ? no")
    assert basic_strategy(presets.CLASSIC).advise(game.view()) == "hit"
    assert game.resample(1).view() == game.view()
    pytest.importorskip("numpy")
    assert action_values(game.rules, game.view()) == action_values(game.rules, "T 6", "K")


@given(any_rules, seeds)
def test_it_plays_as_a_round_does_and_saves_at_every_point(rules, seed):
    rules, chance = rules.replace(burn_cards=0, decks=6), random.Random(seed)
    bets = dict.fromkeys(range(min(2, rules.max_boxes)), 10 * (rules.money_unit or 1))
    sides = side_bets_for(rules, bets, seed)
    dealt = random_course(Round.deal(rules, bets, rules.new_shoe(seed), side_bets=sides), seed)[-1]
    cards = map(open_shoe(dealt.shoe).order.card, range(999))
    actions = (event for event in dealt.events if hasattr(event, "action"))
    course = [game := LiveRound.deal(rules, bets, side_bets=sides, new_shoe=True)]
    while not game.is_over:
        if not game.awaiting:
            game = game.apply((taken := next(actions)).action, amount=taken.for_less)
        elif game.awaiting.kind == "hole_card":
            hole_card = next(cards)
            game = game.feed(chance.choice([None, hole_card]), point=game.point)
        elif game.awaiting.kind == "peek":
            game = game.peek(dealt.view().dealer_has_natural)
        else:
            game = game.feed(hole_card if game.awaiting.kind == "hole_card_turned" else next(cards))
        course.append(game)
    assert (game.view(), game.events) == (dealt.view(), dealt.events[: len(game.events)])
    assert game.at(step := chance.randint(0, game.step)).view() == dealt.at(step).view()
    middle = chance.choice(course)
    assert game.rewind(middle.point) == middle
    for saved in (middle, middle.void(), game):
        loaded = pickle.loads(pickle.dumps(saved))
        assert ({loaded}, loaded.view(), loaded.audit()) == ({saved}, saved.view(), ())
        assert loaded.awaiting == saved.awaiting


SAVES = [
    live(Rules(), entries).to_json()
    for entries in ("T", "8 A 8 ? insure no split 2", "T T 9 ? no stand 8")
]


@pytest.mark.parametrize(
    ("save", "changes"),
    [(1, {"entries.0": "9S"}), (2, {"entries.0": "9S"}), (2, {"entries.5": "2S"})],
)
def test_a_save_whose_entries_are_not_its_cards_is_refused(save, changes):
    with pytest.raises(SaveError):
        LiveRound.from_json(edited(SAVES[save], changes))


@given(mangled(SAVES))
def test_a_mangled_save_is_refused_or_can_be_used(save):
    try:
        game = LiveRound.from_json(save)
    except SaveError:
        return
    assert LiveRound.from_json(game.to_json()).void().view() == game.void().view()


def test_each_kind_of_round_loads_only_its_own_saves():
    with pytest.raises(SaveError, match="live-round"):
        Round.from_json(SAVES[0])
    with pytest.raises(InputError, match=r"LiveRound\.deal"):
        LiveRound()
    with pytest.raises(TooEarlyError):
        live(Rules(), "T 9 9 ?").void().resample()
    assert ranks(LiveRound.from_json(SAVES[2]).correct(3, "7S").dealer) == "T 7"


def test_going_by_points_gives_each_event_once_the_payout_included():
    game = LiveRound.deal(presets.POWER, [10])
    assert repr(game) == "<LiveRound: no cards; awaiting a card for box 0, hand 0>"
    booked = list(game.events)
    for entry in ("TS", "9D", "QH", "stand", "8C"):
        before, game = game, game.apply(entry) if entry == "stand" else game.feed(entry)
        booked += game.events_since(point=before.point)
    assert tuple(booked) == game.events
    assert sum(getattr(event, "amount", 0) for event in booked) == 10
    assert game.events_since(0) == game.events_since(point=3)
    for neither_or_both in ({}, {"step": 0, "point": 0}):
        with pytest.raises(InputError, match="either a step or a point"):
            game.events_since(**neither_or_both)


def test_it_goes_back_by_steps_and_is_pickled_and_hashed_as_a_value():
    dealt = LiveRound.deal(presets.POWER, [10]).feed("TS").feed("9D").feed("2H")
    game = dealt.apply("hit").feed("3C").void()
    assert (game.at(0), game.at(1), game.audit()) == (dealt, dealt.apply("hit").feed("3C"), ())
    assert len({game, pickle.loads(pickle.dumps(game)), dealt}) == 2


def test_a_correction_does_not_move_an_action_to_another_hand():
    game = LiveRound.deal(presets.POWER, [10])
    for entry in ("8S", "9D", "8H", "split", "2C", "hit", "5C", "stand"):
        game = game.apply(entry) if entry.islower() else game.feed(entry)
    game = game.feed("3D").apply("stand")
    with pytest.raises(CorrectionError, match=r"cannot stand.*rewind\(7\)"):
        game.correct(3, "KC")


@pytest.mark.parametrize("entries", ["T 9", "T 9 9 8", "T 9 9 8 stand"])
def test_t13_a_second_void_has_no_events(entries):
    game = live(Rules(), entries)
    void = game.void()
    for again in (void.void(), LiveRound.from_json(void.to_json()).void()):
        assert again.events_since(point=void.point) == ()
        assert again.events_since(point=game.point) == void.events[len(game.events) :] != ()
        assert (again.rewind(void.point), again.rewind(game.point)) == (void, game)


# Guards after a correction


def restarted(game):
    return LiveRound.from_json(game.to_json())


@pytest.mark.parametrize("load", [lambda game: game, restarted])
def test_a_correction_makes_earlier_guards_stale(load):
    seen = live(Rules(), "5 9 6 ?")
    game = load(seen.correct(0, "KD"))
    assert refusal(game.apply, "double", step=seen.step)[0] == "stale_step"
    assert game.view().step == game.step
    hit = load(game.apply("hit", step=game.step))
    corrected = load(hit.correct(0, "QD"))
    assert refusal(corrected.feed, "2C", point=hit.point)[0] == "stale_step"
    assert ranks(corrected.feed("2C", point=corrected.point).active_hand) == "Q 6 2"


@pytest.mark.parametrize("load", [lambda game: game, restarted])
def test_no_guard_is_given_out_for_two_different_rounds(load):
    start = live(Rules(), "5 9 6 ?")
    first = start.apply("hit").feed("2C")
    back = load(first.rewind(start.point))
    second = load(back.apply("hit").feed("3C"))
    third = second.correct(4, "4C")
    assert (back, back.point) == (start, start.point)
    for guard in ("step", "point"):
        guards = [getattr(game, guard) for game in (start, first, second, third, third.void())]
        assert guards == sorted(set(guards))


def test_going_back_still_works_by_the_new_numbers():
    corrected = live(Rules(), "5 9 6 ?").correct(0, "4D")
    later = corrected.apply("hit").feed("2C")
    assert (later.at(corrected.step), later.rewind(corrected.point)) == (corrected, corrected)
    assert (later.at(corrected.step).step, later.at(later.step)) == (corrected.step, later)
    since = later.events_since(corrected.step)
    assert since == later.events_since(point=corrected.point) == later.events[-2:]
    assert {event.step for event in since} == {later.step}


def test_events_are_not_booked_across_a_correction_that_changed_what_was_paid():
    before = live(Rules(), "T 9 T ? stand T")
    after = restarted(before.correct(2, "8D"))
    with pytest.raises(InputError, match="changed what was paid"):
        after.events_since(point=before.point)
    undone = before.void().events_since(point=before.point)
    assert sum(booked(before.events + undone + after.events)) == after.settlement.net == -10
    assert after.events_since(point=after.point) == ()
