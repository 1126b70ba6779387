"""A billion rounds of each kind of game, against the exact figures for the same chart."""

from blackjack_rules import presets
from blackjack_rules.analysis import house_edge, par_sheet
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import basic_strategy

GAMES = ("classic", "power", "spanish_21", "free_bet", "double_exposure", "switch", "super_fun_21")

for name in GAMES:
    rules = presets.get(name)
    exact, sheet = house_edge(rules, basic_strategy(rules)), par_sheet(rules, basic_strategy(rules))
    report = simulate(rules, 10**9, seed=1, path="compiled")
    errors = (report.house_edge - exact) / report.standard_error
    mean = sum(net * chance for net, chance in sheet.distribution.items())
    print(
        f"{rules.name}: exact {exact:.4%}, simulated {report.house_edge:.4%} "
        f"with standard error {report.standard_error:.4%}: {errors:+.2f} errors apart\n"
        f"  the sheet's mean is {100 * abs(mean + exact):.5f} points from the edge"
    )
    if not rules.switch:  # There the report is of a pair of boxes, and the sheet of one.
        spreads = sheet.standard_deviation, report.standard_deviation
        print("  standard deviation {:.4f}, simulated {:.4f}".format(*spreads))
