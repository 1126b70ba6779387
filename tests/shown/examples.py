"""Which games each property test plays, and how many."""

from hypothesis import Phase, settings
from hypothesis import strategies as st

from blackjack_rules import presets
from tests.generators import any_rules

# Random rules seldom make an offer, a rescue or a Power move, and these do in most rounds.
BUSY = presets.POWER.replace(
    name="Busy", decks=2, penetration=0.9, burn_cards=1, max_boxes=6, hole_card="peek",
    surrender="early", even_money=True, switch=True, power_split_totals="12-16", max_doubles=3,
    double_any_cards=True, double_rescue=True, double_for_less=True, insure_for_less=True,
    free_double_totals=[7, 8], free_splits="except_tens", bonuses=presets.SPANISH_21.bonuses,
    side_bets=["21+3", "buster", "lucky_ladies"],
)  # fmt: skip
some_rules = st.integers(0, 3).flatmap(lambda n: st.just(BUSY) if n == 3 else any_rules)


def games(share):
    """Play a share of the profile's examples. A smaller seed is no simpler, so none is shrunk."""
    count = int(settings().max_examples * share)
    return settings(max_examples=count, phases=[Phase.generate], report_multiple_bugs=False)
