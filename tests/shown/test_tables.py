"""Both tables show each player what the calls and their events say, after every call."""

import random
from decimal import Decimal

from hypothesis import given

from blackjack_rules import SharedTable, Table, TableError, presets
from tests.generators import seeds
from tests.shown.comparing import assert_shows
from tests.shown.examples import games, some_rules
from tests.shown.expected.tables import shared_table_view, table_view
from tests.shown.ledger import Ledger, partner

MOVES = 20
ALONE = ""  # The one player of a Table has no name.


def random_setup(rules, chance):
    unit = rules.money_unit or Decimal("0.5")
    return {
        "seed": chance.getrandbits(32),
        "chips": [unit * count for count in chance.choice([[1, 5, 25], [5, 2], [4]])],
        "min_bet": chance.choice([None, 2 * unit]),
        "max_bet": chance.choice([None, 12 * unit]),
        "min_side_bet": chance.choice([None, 2 * unit]),
        "max_side_bet": chance.choice([None, 8 * unit]),
    }


def random_amount(ledger, chance, most=10):
    return chance.randint(1, most) * (ledger.rules.money_unit or Decimal("0.5"))


def random_calls(ledger, chance):
    """Return the next few calls, each as a method's name and its arguments."""
    if chance.random() < 0.3:
        return [any_call(ledger, chance)]
    if ledger.in_play:
        return [decision(ledger, chance)]
    if ledger.may_deal(ledger.piles) and chance.random() < 0.5:
        return [("deal", {})]
    return [call for player in ledger.seats for call in opening_bets(ledger, player, chance)]


def opening_bets(ledger, player, chance):
    box, amount = chance.randrange(ledger.rules.max_boxes), random_amount(ledger, chance)
    boxes = [box, partner(box)] if ledger.rules.switch else [box]
    bet = {"player": player, "amount": amount}
    calls = [("bet", bet | {"box": box}) for box in boxes if box < ledger.rules.max_boxes]
    for name in list(ledger.rules.side_bets)[: chance.randrange(3)]:
        calls.append(("side_bet", bet | {"box": box, "name": name}))
    return calls


def decision(ledger, chance):
    """Any player who is waited for acts, so that some offers are answered before their turn."""
    player = chance.choice([player for player in ledger.seats if ledger.decisions(player)])
    decisions = ledger.decisions(player)
    box = min(decisions) if player == ALONE else chance.choice(list(decisions))
    choice = chance.choice([each for each in decisions[box] if ledger.can_afford(player, each)])
    most = min(choice["cost"], ledger.free_balance(player))
    amount = None
    if choice["can_be_less"]:
        amount = min(most, random_amount(ledger, chance))
    return "act", {"player": player, "action": choice["action"], "box": box, "amount": amount}


def any_call(ledger, chance):
    """Return a call that may well be refused."""
    player, amount = chance.choice(list(ledger.seats)), random_amount(ledger, chance)
    box = chance.randrange(ledger.rules.max_boxes)
    spot = {"box": box, "side_bet": chance.choice([None, None, *ledger.rules.side_bets])}
    own = [
        ("select_chip", {"chip": chance.choice(ledger.chips)}),
        ("add_chip", spot),
        ("remove_chip", spot),
        ("clear_bets", {}),
        ("rebet", {}),
        ("double_bet", {}),
        ("buy_in", {"amount": amount}),
        ("cash_out", {"amount": amount}),
        ("set_player_seed", {"player_seed": f"lucky {amount}"}),
    ]
    if player != ALONE:
        own += [("leave", {}), ("time_out", {}), ("join", {"balance": amount})] * 2
    calls = [(call, {"player": player, **arguments}) for call, arguments in own]
    return chance.choice([*calls, ("void", {"settled": True}), ("change_shoe", {})])


def make(call, arguments, table, ledger):
    """Make a call, and note it unless it is refused."""
    given = {key: value for key, value in arguments.items() if (key, value) != ("player", ALONE)}
    try:
        returned = getattr(table, call)(**given)
    except TableError:
        return
    events = [event.to_dict() for event in returned] if isinstance(returned, tuple) else []
    ledger.note(call, arguments, events)
    assert all(event["step"] == ledger.step for event in events)


def play_and_check(table, ledger, check, chance):
    check(table)
    for _ in range(MOVES):
        for call, arguments in random_calls(ledger, chance):
            make(call, arguments, table, ledger)
            check(table)
        if chance.random() < 0.2:
            table = type(table).from_json(table.to_json())
            check(table)


@games(share=1 / 5)
@given(some_rules, seeds)
def test_a_table(rules, seed):
    chance = random.Random(seed)
    setup = random_setup(rules, chance)
    ledger = Ledger(rules, **setup)
    balance = random_amount(ledger, chance, most=80)
    ledger.join(ALONE, balance)

    def check(table):
        assert_shows(table.view(), table_view(ledger, ALONE))

    play_and_check(Table(rules, balance, **setup), ledger, check, chance)


@games(share=1 / 10)
@given(some_rules, seeds)
def test_a_shared_table(rules, seed):
    chance = random.Random(seed)
    setup = random_setup(rules, chance)
    table, ledger = SharedTable(rules, **setup), Ledger(rules, **setup)
    for player in ("south", "north", "west"):
        balance = random_amount(ledger, chance, most=80)
        make("join", {"player": player, "balance": balance}, table, ledger)

    def check(table):
        for player in ledger.seats:
            assert_shows(table.view(player), shared_table_view(ledger, player))

    play_and_check(table, ledger, check, chance)


def table_at_insurance():
    """Return a shared table at which north and then south are offered insurance, and its ledger."""
    for seed in range(100):
        setup = random_setup(presets.CLASSIC, random.Random(seed))
        table, ledger = SharedTable(presets.CLASSIC, **setup), Ledger(presets.CLASSIC, **setup)
        for box, player in enumerate(["north", "south"]):
            make("join", {"player": player, "balance": Decimal(50)}, table, ledger)
            make("bet", {"player": player, "amount": Decimal(5), "box": box}, table, ledger)
        make("deal", {}, table, ledger)
        if all("insure" in table.legal_actions(player) for player in ledger.seats):
            return table, ledger
    raise AssertionError("no seed gives the dealer an ace")


def test_insurance_that_waits_for_its_turn():
    table, ledger = table_at_insurance()
    make("act", {"player": "south", "action": "insure", "box": 1, "amount": None}, table, ledger)
    for either in (table, SharedTable.from_json(table.to_json())):
        for player in ledger.seats:
            assert_shows(either.view(player), shared_table_view(ledger, player))


def test_a_player_who_has_left_is_offered_nothing():
    table, ledger = table_at_insurance()
    make("leave", {"player": "south"}, table, ledger)
    assert_shows(table.view("south"), shared_table_view(ledger, "south"))
