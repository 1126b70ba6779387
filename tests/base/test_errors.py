import pickle
import sys

import pytest

import blackjack_rules
from blackjack_rules import Action, BlackjackError, Reason
from blackjack_rules._base.extras import require_extra

FACTS = {
    "RulesError": ([("decks", "is wrong")], "house.toml"),
    "ChartError": ([("row 'hard 9'", "is missing")],),
    "IllegalActionError": (Action.SPLIT, Reason.NOT_A_PAIR, (Action.HIT, Action.STAND)),
    "TableError": (Reason.NO_BET,),
    "StaleStepError": (1, 2),
    "CorrectionError": ("a cause", 3),
    "MissingExtraError": ("fast", "numba"),
}


@pytest.mark.parametrize("name", [n for n in blackjack_rules.__all__ if n.endswith("Error")])
def test_errors_share_one_base_and_pickle_with_their_facts(name):
    error = getattr(blackjack_rules, name)(*FACTS.get(name, ["a cause"]))
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, BlackjackError)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(ImportError, match=r"blackjack-rules\[fast\]") as caught:
        require_extra("fast")
    assert caught.value.extra == "fast"
