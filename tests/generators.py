"""Hypothesis strategies for rules, bets and shoes, and random rules from a plain seed."""

import random
from decimal import Decimal

from hypothesis import strategies as st

from blackjack_rules import Rank, Rules, Shoe, Suit, presets

FLAGS = [key for key, value in Rules().to_dict().items() if isinstance(value, bool)]
CHOICES = {
    **dict.fromkeys(FLAGS, (False, True)),
    "decks": (1, 1, 2, 6, 12),
    "penetration": (0, 0, 0.1, 0.75, 0.9),
    "max_boxes": range(1, 8),
    "hole_card": ("peek", "peek_ace", "none"),
    "blackjack_pays": ("3:2", "3:2", "6:5", "1:1", "2:1", "3:1", "4:3"),
    "surrender": ("none", "late", "early"),
    "double_totals": ("any", "any", (), "9-11", "4-20"),
    "split_by": ("value", "rank"),
    "max_hands": (1, 2, 3, 4, 4, 8),
    "power_double_totals": ((), "9-11", "4-20", (10, 11, 12)),
    "power_split_totals": ((), (15, 16), "4-20"),
    "charlie": (0, 5, 5, 6, 8, 10),
    "money_unit": (0, 0, 1, "0.01", 5),
}


def random_rules(seed, **fixed):
    chance = random.Random(seed)
    options = {key: chance.choice(values) for key, values in CHOICES.items()} | fixed
    if options["blackjack_pays"] == "4:3" and not options["money_unit"]:
        options["blackjack_pays"] = "7:5"
    return Rules(**options)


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
