"""Hypothesis strategies for rules, bets and shoes, and random rules from a plain seed."""

import random
import warnings
from contextlib import suppress
from decimal import Decimal
from typing import get_args

from hypothesis import strategies as st

from blackjack_rules import BlackjackWarning, Rank, Rules, RulesError, Shoe, Suit, presets
from blackjack_rules._options.options import OptionArguments

OWN_BONUSES = [
    {"name": "suited_natural", "pays": 2, "natural": True, "same": ["suit"]},
    {"name": "long", "pays": "5:4", "min_cards": 4, "totals": [17, 18, 19]},
    {"name": "red_eights", "pays": 3, "ranks": "8 8", "same": ["colour"]},
]
LATER_BONUSES = [
    {"name": "four_cards", "pays": 1, "min_cards": 4, "hard_totals": "4-16", "always": True},
    {"name": "eights", "pays": 2, "ranks": "8 8", "always": True},
    {"name": "unsplit_20", "pays": "3:2", "totals": [20], "unsplit": True},
]
LATER_BETS = {
    "over_13": {"pays": {"over": 0}},
    "bust_it": {},
    "likeness": {
        "of": "hand_and_upcard",
        "natural_pushes": True,
        "lines": [
            {"name": "pair", "pays": 2, "sets": [2], "dealer_natural": True},
            {"name": "match", "pays": 1, "matches": 1},
        ],
    },
}
PAIR_BETS = {
    "super_match": {},
    "four": {
        "of": "pair",
        "natural_pushes": True,
        "lines": [
            {"name": "natural", "pays": 3, "dealer_natural": True},
            {"name": "low", "pays": 0, "hard_totals": "4-28"},
        ],
    },
}
OWN_BETS = {
    "perfect_pairs": {"pays": {"mixed": "11:2"}},
    "flush": {"of": "dealer", "lines": [{"name": "flush", "pays": 3, "same": ["suit"]}]},
    "big": {
        "of": "hand_and_upcard",
        "lines": [
            {"name": "natural", "pays": 5, "dealer_natural": True},
            {"name": "bust", "pays": "1:2", "totals": [25, 30]},
        ],
    },
}
# Values of every kind. Each option is tried with all that it accepts, so a new one needs no entry.
VALUES = [
    False, True, 0, 1, 2, 3, 5, 6, 8, 12, 0.1, 0.75, 0.9, "0.01", "6:5", "7:5", "4:3",
    "any", (), "9-11", "4-20", (10, 11, 12), (15, 16),
    ["T"], ["2", "7", "J"], ["21+3", "buster", "lucky_ladies"], OWN_BETS, OWN_BONUSES,
    presets.SPANISH_21.bonuses, presets.SUPER_FUN_21.bonuses, LATER_BONUSES, LATER_BETS, PAIR_BETS,
    ["match_the_dealer", "under_13", "hot_3"],
    *(word for kind in OptionArguments.__annotations__.values() for word in get_args(kind)),
]  # fmt: skip


def accepted(key):
    found = {}
    for value in VALUES:
        with suppress(RulesError, BlackjackWarning), warnings.catch_warnings():
            warnings.simplefilter("error")
            found.setdefault(
                Rules(**{"money_unit": 1, "switch": value is PAIR_BETS, key: value}), value
            )
    return list(found.values())


CHOICES = {key: accepted(key) for key in Rules().to_dict() if key != "name"}


def random_rules(seed, **fixed):
    """Change two thirds of the options, leaving out any change that the others rule out."""
    chance, rules = random.Random(seed), Rules(**fixed)
    for key in chance.sample(sorted(CHOICES.keys() - fixed), len(CHOICES) * 2 // 3):
        with suppress(RulesError):
            rules = rules.replace(**{key: chance.choice(CHOICES[key])})
    return rules


seeds = st.integers(0, 2**32)
any_rules = st.one_of(
    seeds.map(random_rules),
    seeds.map(random_rules),
    st.sampled_from(presets.names()).map(presets.get),
)


def with_the_unit_of(table, rules):
    """Give rules a table's money unit. Odds such as 4:3 need one, and then its own rules do."""
    with suppress(RulesError):
        return rules.replace(money_unit=table.rules.money_unit)
    return table.rules


def bets_for(rules):
    unit = rules.money_unit or Decimal("0.05")
    amounts = st.integers(1, 300).map(lambda count: count * unit)
    together = 1 + rules.switch
    drawn = st.dictionaries(st.integers(0, rules.max_boxes // together - 1), amounts, min_size=1)
    return drawn.map(
        lambda bets: {together * at + n: bets[at] for at in bets for n in range(together)}
    )


def side_bets_for(rules, bets, seed):
    chance = random.Random(seed)
    names = [name for name in rules.side_bets if chance.random() < 0.7]
    return {box: dict.fromkeys(names, bet) for box, bet in bets.items() if chance.random() < 0.7}


def less_for(game, action, chance):
    """Return an amount for an action that may be for less, half of the time."""
    (choice,) = (choice for choice in game.view().choices if choice.action == action)
    unit = game.rules.money_unit or Decimal("0.01")
    return min(unit, choice.cost) if choice.can_be_less and chance.random() < 0.5 else None


# Few ranks make pairs, naturals and Charlies common.
_MIXES = ("A23456789TJQK", "AT", "A8T", "A23", "5678TK", "AA2589K")


def random_cards(seed, count=700, without=()):
    chance = random.Random(seed)
    ranks = ["K" if rank in without else rank for rank in chance.choice(_MIXES)]
    return [Rank(chance.choice(ranks)) + chance.choice(list(Suit)) for _ in range(count)]


def with_a_shoe(rules):
    """Pair rules with a shoe. A shuffled one has six decks or more, so that no round empties it."""
    ample = rules.replace(decks=max(rules.decks, 6))
    return st.one_of(
        seeds.map(lambda n: (rules, Shoe.stacked(random_cards(n, without=rules.removed_ranks)))),
        seeds.map(lambda n: (ample, ample.new_shoe(n))),
    )
