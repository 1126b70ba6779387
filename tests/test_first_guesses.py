"""What a newcomer types first either works, or says what to write."""

from collections import Counter

import pytest

import blackjack_rules
from blackjack_rules import (
    BlackjackError,
    Box,
    Card,
    CardError,
    Hand,
    LiveRound,
    Receipt,
    Round,
    Rules,
    SharedTable,
    Shoe,
    Table,
    presets,
    settle,
)
from blackjack_rules.strategy import basic_strategy
from tests.helpers import play

RULES = presets.CLASSIC
GAME = play(RULES, "T 9 6 8")


def cards_of(shoe, count):
    cards = []
    for _ in range(count):
        card, shoe = shoe.draw()
        cards.append(card)
    return cards


def test_the_obvious_constructors_and_lengths_work():
    assert Card("AS") is Card("ace of spades") is Card("A", "S") is Card("ace", "spades")
    assert Shoe(6, seed=1, top="A") == Shoe.shuffled(decks=6, seed=1, top="AS")
    assert (len(Shoe(decks=2)), len(Hand("A 6"))) == (104, 2)
    assert (bool(Hand()), bool(Shoe.stacked([]))) == (True, True)


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        (lambda: Round(RULES, [10]), "Round.deal(rules, bets=[10])"),
        (lambda: LiveRound(rules=RULES), "LiveRound.deal("),
        (lambda: Round.deal(RULES, 10), "like [10]"),
        (lambda: Round.deal("classic", [10]), "presets.CLASSIC"),
        (lambda: Round.deal(RULES, [10], "AS 9D KH"), "Shoe.stacked("),
        (lambda: Shoe(), "Shoe(6)"),
        (lambda: Shoe("AS KD"), "Shoe.stacked("),
        (lambda: Shoe(RULES), "rules.new_shoe()"),
        (lambda: Card("A"), "such as 'AS'"),
        (lambda: Hand("AS", "KD"), "Hand('AS KD')"),
        (lambda: Rules("classic"), "presets.get"),
        (lambda: Table(100), "presets.CLASSIC"),
        (lambda: settle(RULES, "KS 9D", "TH 7C"), "[Box.of('KS 9D', bet=10)]"),
        (lambda: settle(RULES, Box.of("KS 9D", 10), "TH 7C"), "[Box.of("),
        (lambda: settle(RULES, ["KS 9D"], "TH 7C"), "Box.of("),
        (lambda: basic_strategy(RULES).advise(GAME), "game.view()"),
        (lambda: GAME.hit(), "game = game.apply('hit')"),
        (lambda: GAME.player_hand, "game.active_hand"),
        (lambda: GAME.to_svg(), "game.view().to_svg()"),
        (lambda: Round.deal(RULES, [10], Shoe.stacked("A 6 7")), "rules.new_shoe(top="),
        (lambda: GAME.net, "game.settlement"),
        (lambda: Shoe(1).deal(), "card, shoe = shoe.draw()"),
        (lambda: Shoe(1).shuffle(), "a shoe never changes"),
        (lambda: Hand("A 6").value, "hand.total"),
        (lambda: presets.classic, "CLASSIC, POWER"),
        (lambda: blackjack_rules.Deck, "Shoe("),
        (lambda: Table(RULES).hit(), "table.act('hit')"),
        (lambda: SharedTable(RULES).stand("north"), "table.act(player, 'stand')"),
        (lambda: Receipt(GAME), "game.receipt()"),
        (lambda: blackjack_rules.nonsense, "has no attribute 'nonsense'"),
        (lambda: GAME.nonsense, "'Round' object has no attribute 'nonsense'"),
    ],
)
def test_a_guess_that_does_not_work_says_what_to_write(guess, advice):
    with pytest.raises((BlackjackError, AttributeError)) as caught:
        guess()
    assert advice in str(caught.value)


def test_bare_ranks_get_suits_that_the_decks_hold():
    assert " ".join(map(str, cards_of(Shoe.stacked("A 6 7 10 KC"), 5))) == "AS 6H 7D TC KC"
    top = cards_of(Rules(decks=1).new_shoe(top=["A", 2, "A", "A", "AS"]), 52)
    assert ([card.rank for card in top[:5]], max(Counter(top).values())) == (list("A2AAA"), 1)
    with pytest.raises(CardError, match="do not hold that many"):
        Shoe(1, top="A A A A A")
    with pytest.raises(CardError, match="there is no 10 in 6 deck"):
        presets.SPANISH_21.new_shoe(top="10")


def test_a_guess_is_not_offered_as_an_attribute():
    assert ("hit" in dir(GAME), hasattr(GAME, "hit"), "apply" in dir(GAME)) == (False, False, True)
