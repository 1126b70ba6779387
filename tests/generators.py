"""Hypothesis strategies for rules, bets and shoes, and random rules from a plain seed."""

import random
from contextlib import suppress
from decimal import Decimal
from typing import get_args

from hypothesis import strategies as st

from blackjack_rules import Rank, Rules, RulesError, Shoe, Suit, presets
from blackjack_rules._rules.options import OptionArguments

# Values of every kind. Each option is tried with all that it accepts, so a new one needs no entry.
VALUES = [
    False, True, 0, 1, 2, 3, 5, 6, 8, 12, 0.1, 0.75, 0.9, "0.01", "6:5", "7:5", "4:3",
    "any", (), "9-11", "4-20", (10, 11, 12), (15, 16),
    *(word for kind in OptionArguments.__annotations__.values() for word in get_args(kind)),
]  # fmt: skip


def accepted(key):
    found = {}
    for value in VALUES:
        with suppress(RulesError):
            found.setdefault(Rules(**{"money_unit": 1, key: value}), value)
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


def bets_for(rules):
    unit = rules.money_unit or Decimal("0.05")
    amounts = st.integers(1, 300).map(lambda count: count * unit)
    return st.dictionaries(st.integers(0, rules.max_boxes - 1), amounts, min_size=1)


# Few ranks make pairs, naturals and Charlies common.
_MIXES = ("A23456789TJQK", "AT", "A8T", "A23", "5678TK", "AA2589K")


def random_cards(seed, count=700):
    chance = random.Random(seed)
    ranks = chance.choice(_MIXES)
    return [Rank(chance.choice(ranks)) + chance.choice(list(Suit)) for _ in range(count)]


def shoes_for(rules):
    return st.one_of(
        seeds.map(lambda seed: Shoe.stacked(random_cards(seed))),
        seeds.map(lambda seed: Shoe.shuffled(max(rules.decks, 6), seed)),
    )
