"""A billion rounds of each flagship game, against the exact edge of the same chart."""

from blackjack_rules import presets
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import basic_strategy

for rules in (presets.CLASSIC, presets.POWER):
    exact = house_edge(rules, basic_strategy(rules))
    report = simulate(rules, 10**9, seed=1, path="compiled")
    errors = (report.house_edge - exact) / report.standard_error
    print(
        f"{rules.name}: exact {exact:.4%}, simulated {report.house_edge:.4%} "
        f"with standard error {report.standard_error:.4%}: {errors:+.2f} errors apart"
    )
