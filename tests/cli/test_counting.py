import pytest

from blackjack_rules import presets
from blackjack_rules._counting.named_systems import SYSTEMS
from blackjack_rules.analysis import removal_effects
from blackjack_rules.simulation import CountingSystem, IndexPlays, index_plays

pytest.importorskip("numpy")

GAME = "classic --penetration 0.75"
DEALT_DOWN = presets.CLASSIC.replace(penetration=0.75)


@pytest.mark.long
def test_removal_rates_every_named_count(command):
    found = command.json("removal classic")
    assert found["effects"] == removal_effects(presets.CLASSIC)
    assert list(found["betting_correlation"]) == list(SYSTEMS)
    assert found["betting_correlation"]["halves"] == pytest.approx(0.99, abs=0.01)
    assert found["insurance_correlation"]["hi_opt_2"] == pytest.approx(0.91, abs=0.005)
    rows = command.csv("removal classic")
    assert len(rows) == 10 + 2 * len(SYSTEMS)
    assert all(float(row["value"]) == found[row["section"]][row["name"]] for row in rows)


def test_removal_rates_one_count(command):
    betting = CountingSystem({"5": 1}, mode="true").betting_correlation(presets.CLASSIC)
    assert command.json("removal classic --tags 5:1")["betting_correlation"] == {"custom": betting}
    betting = CountingSystem().betting_correlation(presets.CLASSIC)
    assert command.words("removal classic --tags hi_lo")[-1] == f"hi_lo {betting:.3f} 0.760"


def test_indices(command):
    plays = index_plays(DEALT_DOWN, "hi_lo")
    assert IndexPlays.from_csv(command.text(f"indices {GAME} --csv")) == plays
    first, _ = command.json(f"indices {GAME} --top 2")["plays"]
    assert [first[key] for key in ("row", "upcard", "action", "index", "below", "gain")] == [
        getattr(plays[0], key) for key in ("row", "upcard", "action", "index", "below", "gain")
    ]
    assert command.words(f"indices {GAME} --top 1")[3:] == [f"{plays[0]} {100 * plays[0].gain:.4f}"]


@pytest.mark.long
def test_simulate_plays_saved_indices_as_it_does_those_that_it_works_out(command, tmp_path):
    count = f"{GAME} --tags ko --ramp 1:4"
    (tmp_path / "ko.csv").write_text(command.text(f"indices {count} --csv"))
    assert IndexPlays.load("ko.csv") == index_plays(DEALT_DOWN, CountingSystem("ko", ramp={1: 4}))
    run = f"simulate {count} --path engine --rounds 600 --seed 7"
    saved = command.json(f"{run} --indices ko.csv")
    assert saved == command.json(f"{run} --indices auto") != command.json(run)
