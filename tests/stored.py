"""The values in tests/data/pickles, each made as the release that pickled it made it."""

import blackjack_rules as bj
from blackjack_rules import presets, simulation, strategy
from tests.saving import edited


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
    table.void(settled=True)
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


def saved_by_1_1():
    """Return what has a save in tests/data/saves/1.1, by the name of its file."""
    rules = presets.SPANISH_21.replace(
        side_bets=["21+3", "buster"], burn_cards=2, double_for_less=True, free_splits="all"
    )
    shoe = rules.new_shoe(1, top="2C 2D 5S 6D 5H 9C 6S 2H")
    sides = {0: {"21+3": 5, "buster": 1}}
    doubled = bj.Round.deal(rules, [10], shoe, side_bets=sides).apply("split")
    doubled = doubled.apply("double", amount=4)
    switch = presets.SWITCH.replace(infinite_deck=True)
    live = bj.LiveRound.deal(presets.CLASSIC, [10], new_shoe=True)
    for card in ("TS", "KD", "6H", None):
        live = live.feed(card)

    table = bj.Table(rules, 100, max_side_bet={"buster": 5}, min_side_bet=1, seed=2)
    table.bet(10)
    table.side_bet("buster", 2)
    shared = bj.SharedTable(presets.CLASSIC, seed=3)
    shared.change_shoe(presets.CLASSIC.new_shoe(4, top="TS 9H AD 9S 8H 5C"))
    for player in ("north", "south"):
        shared.join(player, 100)
        shared.set_player_seed(player, f"{player}'s words")
        shared.bet(player, 10)
    shared.deal()
    shared.act("south", "insure")
    return {
        "doubled": doubled,
        "rescued": doubled.apply("rescue").apply("stand"),
        "switched": bj.Round.deal(switch, [5, 5], switch.new_shoe(5)).apply("switch"),
        "live": live.peek(False).apply("hit"),
        "table": table,
        "shared": shared,
    }


def values_of_1_1():
    saved = saved_by_1_1()
    rescued, rules = saved["rescued"], saved["rescued"].rules
    plays = simulation.IndexPlays([simulation.IndexPlay("13", "2", "hit", -1, below=True)])
    system = simulation.CountingSystem("red_7", ramp={0: 0, 2: 4}, boxes_at={4: 2}, plays=plays)
    return {
        **saved,
        "rules": (rules, *rules.bonuses, *rules.side_bets.values(), *rules.rule_sheet()),
        "shoes": (rescued.shoe, saved["switched"].shoe),
        "views": (rescued.view(), saved["table"].view(), saved["shared"].view("south")),
        "events": rescued.events,
        "boxes": (*rescued.boxes, *saved["switched"].boxes),
        "awaiting": saved["live"].awaiting,
        "error": caught(lambda: saved["live"].correct(1, "AS")),
        "chart": strategy.basic_strategy(presets.SPANISH_21),
        "plays": plays,
        "count": simulation.Count(rules, system).observe(saved["doubled"].events),
    }


def funds(player):
    return {"north": 100, "south": 50}[player]


def saved_by_1_2():
    """Return what has a save in tests/data/saves/1.2, by the name of its file."""
    rules = presets.SUPER_FUN_21.replace(
        penetration=0.5, side_bets=["match_the_dealer", "over_13", "under_13", "hot_3", "bust_it"]
    )
    sides = {0: dict.fromkeys(rules.side_bets, 1)}
    dealt = bj.Round.deal(rules, [10], rules.new_shoe(1, top="TS TD 2H 7C 4S"), side_bets=sides)
    pair = presets.SWITCH.replace(side_bets=["super_match"])
    shoe = pair.new_shoe(2, top="8S 8H 6D 9C 9D 5S")
    own = bj.Rules(
        bonuses=[{"name": "five", "min_cards": 5, "always": True, "unsplit": True, "pays": 1}],
        side_bets={
            "close": {
                "of": "hand_and_upcard",
                "natural_pushes": True,
                "lines": [
                    {"name": "twin", "suited_matches": 1, "pays": 9},
                    {"name": "match", "matches": 1, "pays": 3},
                    {"name": "pair", "sets": [2], "pays": 2},
                    {"name": "low", "hard_totals": "3-9", "pays": 0},
                ],
            }
        },
    )

    # Only a save can give a table on wallets whose rules have no money unit.
    empty = bj.SharedTable(presets.CLASSIC, max_boxes_per_player=2, seed=3).to_json()
    wallets = bj.SharedTable.from_json(edited(empty, {"funds": True}), funds=funds)
    shared = bj.SharedTable(presets.CLASSIC, seed=3)
    for table in (wallets, shared):
        table.change_shoe(presets.CLASSIC.new_shoe(4, top="2S 9H 7D 3S 8H 5C 4D"))
        for player in ("north", "south"):
            table.join(player, *[100] * (table is shared))
            table.bet(player, 10)
        table.deal()
        table.act("north", "hit")
    shared.buy_in("north", 5)
    return {
        "surrendered": dealt.apply("hit").apply("surrender"),
        "after_a_void": bj.Round.deal(rules, [10], dealt.void().next_shoe()),
        "super_match": bj.Round.deal(pair, [5, 5], shoe, side_bets={0: {"super_match": 1}}),
        "own_lines": bj.Round.deal(own, [10], own.new_shoe(5), side_bets={0: {"close": 2}}),
        "wallets": wallets,
        "shared": shared,
    }


def values_of_1_2():
    saved = saved_by_1_2()
    game, played = saved["surrendered"], saved["wallets"]
    plays = [
        simulation.IndexPlay("16", "10", "stand", 0, boundary=True),
        simulation.IndexPlay("13", "2", "hit", -1, below=True, boundary=True),
    ]
    chart = strategy.basic_strategy(presets.SUPER_FUN_21)
    return {
        **{name: value for name, value in saved.items() if name != "wallets"},
        "rules": (game.rules, *saved["own_lines"].rules.side_bets.values()),
        "events": (*played.act("north", "stand"), *played.act("south", "stand")),
        "spectator": saved["shared"].view(None),
        "chart": chart,
        "cell": chart.cell(game.at(1).view()),
        "plays": simulation.IndexPlays(plays),
    }


def receipt_of_2_0():
    """Return the table whose second round has the receipt in tests/data/receipts."""
    rules = presets.POWER.replace(
        penetration=0.75,
        burn_cards=1,
        money_unit=1,
        side_bets=["21+3"],
        double_for_less=True,
        max_boxes=2,
    )
    table = bj.SharedTable(rules, seed=277)
    for player, words in (("north", "ours"), ("south", "mine")):
        table.join(player, 500)
        table.set_player_seed(player, words)
    for _ in range(2):
        table.bet("north", 10)
        table.bet("south", 20)
        table.side_bet("south", "21+3", 2)
        table.deal()
        while table.waiting_for:
            player = table.waiting_for[0]
            legal = table.legal_actions(player)
            action = next(
                (a for a in ("split", "double") if a in legal), table.round.default_action
            )
            table.act(player, action, amount=5 if action == "double" else None)
    return table


def pay(changes):
    """Stand in for a host's function, under a name that a pickle can find."""


def saved_by_2_0():
    """Return what has a save in tests/data/saves/2.0, by the name of its file."""
    changed = bj.Table(presets.CLASSIC, 100, max_side_bet=5, seed=2)
    changed.bet(10)
    changed.deal()
    changed.void(settled=True)
    changed.set_rules(presets.SUTTON_BARTO)
    rules = presets.CLASSIC.replace(money_unit=1)
    paying = bj.SharedTable(rules, funds=funds, pay=pay, max_boxes_per_player=1, seed=3)
    paying.join("north")
    paying.set_player_seed("north", "mine")
    paying.bet("north", 10)
    paying.deal()
    while paying.waiting_for:
        paying.time_out("north")
    live = bj.LiveRound.deal(presets.POWER, [10]).feed("TS").feed("9D").feed("QH").apply("stand")
    return {"changed": changed, "paying": paying, "corrected": live.feed("8C").correct(2, "5H")}


def values_of_2_0():
    saved, table = saved_by_2_0(), receipt_of_2_0()
    return {
        "saved": (saved["changed"], saved["corrected"]),
        "receipt": table.receipt(),
        "view": table.view("north"),
        "retired shoe": saved["paying"].round.shoe,
    }
