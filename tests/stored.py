"""The values in tests/data/pickles, each made as the release that pickled it made it."""

import blackjack_rules as bj
from blackjack_rules import presets, simulation, strategy


def caught(call):
    try:
        call()
    except bj.BlackjackError as error:
        return error
    raise AssertionError("it did not raise")


def values_of_1_0():
    rules = presets.POWER.replace(max_boxes=2, penetration=0.5, hole_card="peek", name="Café")
    shoe = bj.Shoe.shuffled(6, 1, top="TS 5D AH 6C 6H 7S 4D 9S 2C KH 9D").with_player_seed("mine")
    offered = bj.Round.deal(rules, [10, "2.5"], shoe)
    split = offered.apply("insure").apply("decline").apply("power_split")
    settled = split
    for action in ("stand", "stand", "power_double", "replace"):
        settled = settled.apply(action)
    table = bj.Table(presets.CLASSIC, 100, min_bet=5, seed=2)
    table.bet(10)
    table.deal()
    table.void()
    table.bet(26, 1)
    system = simulation.CountingSystem({"5": 1.5, "K": -1}, ramp={2: 4}, insure_at=3, mode="true")
    return {
        "rules": rules,
        "shoe": settled.shoe,
        "stacked shoe": bj.Shoe.stacked("AS KD").draw()[1],
        "rounds": (offered, split, settled, settled.void()),
        "views": (offered.view(), split.view(), settled.view()),
        "events": (*settled.void().events, *table.round.events, bj.DiscardsShuffled()),
        "boxes": settled.boxes,
        "dealer": settled.dealer,
        "settlement": settled.settlement,
        "table": table,
        "table view": table.view(),
        "members": (bj.Rank.ACE, bj.Suit.CLUBS, bj.Reason.NO_BET, bj.Command.DEAL),
        "errors": (
            caught(lambda: offered.apply("hit")),
            caught(lambda: offered.apply("insure", step=4)),
            caught(lambda: table.cash_out(500)),
            caught(lambda: bj.Rules(decks=0)),
            caught(lambda: bj.Card.parse("X")),
        ),
        "chart": strategy.basic_strategy(presets.POWER),
        "count": simulation.Count(6, system).observe(settled.events),
        "report": simulation.simulate(rules, 50, counting=system, seed=1, path="engine"),
        "functions": (bj.settle, bj.verify_shuffle, simulation.simulate, strategy.basic_strategy),
    }
