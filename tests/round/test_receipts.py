"""A receipt checks one round against the shoe's seed, and no change to it goes unnoticed."""

import json
import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import (
    EmptyShoeError,
    InputError,
    LiveRound,
    Receipt,
    Round,
    Rules,
    SaveError,
    SharedTable,
    Table,
    TooEarlyError,
    presets,
)
from tests.generators import any_rules, bets_for, seeds, side_bets_for
from tests.helpers import DATA, play, play_out_shoe, refusal, walk_away
from tests.round.test_properties import random_course
from tests.saving import JUNK, edited, paths
from tests.stored import receipt_of_2_0

GOLDEN = (DATA / "receipts" / "shared.json").read_text("utf-8")
SEED = (DATA / "receipts" / "shared.seed").read_text("utf-8").strip()
LASTING = Rules(decks=1, penetration=0.5)


def sent(receipt):
    return Receipt.from_json(receipt.to_json())


def differences(changes):
    return Receipt.from_json(edited(GOLDEN, changes)).verify(SEED)


def shoe_of_rounds(rules, bets, seed, most=4):
    """Return some rounds from the top of one shoe, played at random. Every third is voided."""
    shoe, rounds = rules.new_shoe(seed).with_player_seed("mine"), []
    while len(rounds) < most and not (rounds and rounds[-1].retires_shoe):
        number = seed + len(rounds)
        game = Round.deal(rules, bets, shoe, side_bets=side_bets_for(rules, bets, number))
        course = random_course(game, number)
        rounds.append(course[-1] if number % 3 else random.Random(number).choice(course).void())
        shoe = rounds[-1].next_shoe()
    return rounds


def assert_verifies(rules, bets, seed):
    receipts = [sent(game.receipt()) for game in shoe_of_rounds(rules, bets, seed)]
    assert [receipt.verify(seed) for receipt in receipts] == [()] * len(receipts)
    assert Receipt.verify_shoe(receipts[::-1], seed) == ()
    assert all(map(str, receipts))


@pytest.mark.parametrize("name", presets.names())
def test_the_rounds_of_every_preset_verify(name):
    rules = presets.get(name)
    rules = rules if rules.infinite_deck else rules.replace(penetration=0.75)
    for seed in range(3):
        assert_verifies(rules, dict.fromkeys(range(min(rules.max_boxes, 2)), 10), seed)


@given(any_rules, seeds, st.data())
def test_the_rounds_of_any_rules_verify(rules, seed, data):
    try:
        assert_verifies(rules, data.draw(bets_for(rules)), seed)
    except EmptyShoeError:  # Seven boxes can use up a whole deck in one round.
        assert rules.decks <= 2


def test_a_round_in_which_the_shoe_ran_out_verifies():
    rules = Rules(decks=1, penetration=0.9, burn_cards=1)
    shoes = ((seed, play_out_shoe(rules, rules.new_shoe(seed), 7)) for seed in range(100))
    seed, rounds = next(each for each in shoes if each[1][-1].view().discards_shuffled)
    assert Receipt.verify_shoe([sent(game.receipt()) for game in rounds], seed) == ()


def test_it_holds_what_happened():
    table, receipt = receipt_of_2_0(), Receipt.from_json(GOLDEN)
    game = table.round
    assert (receipt.rules, receipt.boxes, receipt.dealer) == (game.rules, game.boxes, game.dealer)
    assert (receipt.settlement, receipt.is_void) == (game.settlement, False)
    assert tuple(taken.action for taken in receipt.actions) == game.actions
    assert receipt.cards_dealt == game.view().cards_dealt
    assert (receipt.owners, receipt.player_seeds) == ({0: "north", 1: "south"}, ("ours", "mine"))
    assert receipt.start + len(receipt.cards_dealt) == game.shoe.size - game.shoe.remaining
    assert receipt.commitment == table.view(None).commitment


def test_the_golden_receipt_verifies_and_the_same_seeds_still_make_it():
    receipt, table = Receipt.from_json(GOLDEN), receipt_of_2_0()
    assert (receipt.verify(SEED), receipt.start > 0) == ((), True)
    assert {receipt, table.receipt(), pickle.loads(pickle.dumps(receipt))} == {receipt}
    assert receipt != GOLDEN
    table.change_shoe()
    loaded = SharedTable.from_json(table.to_json())
    assert (loaded.receipt(), receipt.verify(loaded.view(None).last_reveal)) == (receipt, ())


def test_a_first_round_burns_even_if_the_host_drew_a_card_before_it():
    rules = LASTING.replace(burn_cards=1)
    receipt = walk_away(Round.deal(rules, [10], rules.new_shoe(7).draw()[1])).receipt()
    assert receipt.verify(7) == ()
    assert ["card 1 is in no" in found for found in Receipt.verify_shoe([receipt], 7)] == [True]


def test_a_later_round_that_burns_is_found_among_the_shoes_receipts():
    rules = LASTING.replace(burn_cards=1)
    first, shoe = walk_away(Round.deal(rules, [10], rules.new_shoe(7))), rules.new_shoe(7)
    for _ in first.view().cards_dealt:
        _, shoe = shoe.draw()
    receipts = first.receipt(), walk_away(Round.deal(rules, [10], shoe)).receipt()
    assert ["burns cards" in found for found in Receipt.verify_shoe(receipts, 7)] == [True]


def test_it_holds_no_seed_no_burned_card_and_no_hole_card_that_stayed_down():
    rules = Rules(decks=1, burn_cards=1)
    game = Round.deal(rules, [10], rules.new_shoe(top="2C TS 9D 6H 8C")).void()
    receipt = game.receipt()
    shown = receipt.to_json() + str(receipt) + repr(receipt) + str(pickle.dumps(receipt))
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", shown)) == {"TS", "9D", "6H"}
    assert game.reveal().seed not in shown
    assert "?? TS 9D 6H ??" in str(receipt)
    assert repr(receipt).endswith("from card 1; void>")


def test_it_tells_the_round_and_a_name_cannot_add_a_line():
    receipt = Receipt.from_json(edited(GOLDEN, {"boxes.0.owner": "north\nVERIFIED"}))
    lines = str(receipt).splitlines()
    assert len(lines) == len(str(Receipt.from_json(GOLDEN)).splitlines())
    assert lines[-1] == f"Net: {receipt.settlement.net}"
    assert any(line.startswith("Box 1 (south) bet 20: ") for line in lines)


def test_only_a_finished_round_from_a_shoe_has_one():
    with pytest.raises(TooEarlyError):
        play(Rules(), "T 9 6 8").receipt()
    with pytest.raises(InputError, match="LiveRound has no receipt"):
        LiveRound.deal(Rules(), [10]).void().receipt()
    assert refusal(Table(Rules()).receipt)[0] == "no_round"


def test_a_table_gives_the_last_rounds():
    table = Table(Rules(), 100)
    table.set_player_seed("mine")
    table.bet(10)
    table.deal()
    table.void(settled=True)
    receipt = table.receipt()
    assert (receipt.owners, receipt.player_seed, receipt.is_void) == ({}, "mine", True)
    assert receipt.verify(table.view().last_reveal) == ()


# What it finds


def test_a_wrong_seed_is_found_and_a_seed_that_is_none_is_refused():
    receipt = Receipt.from_json(GOLDEN)
    assert ["not the one that the host committed to" in d for d in receipt.verify(1)] == [True]
    assert receipt.verify(f" {SEED.upper()}\n") == ()
    for seed in (None, "xyz"):
        with pytest.raises(InputError, match="seed"):
            receipt.verify(seed)


def test_stacked_cards_are_found():
    assert play(Rules(), "T 9 T 8", "stand").receipt().verify(1) == (
        "the shoe was stacked, so the host chose every card",
    )
    game = walk_away(Round.deal(Rules(), [10], Rules().new_shoe(1, top="2C")))
    assert game.receipt().verify(1)[0].startswith("card 1 is 2C on the receipt, but the seeds give")


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"settlement.net": "999"}, "total net is 999 on the receipt, but should be"),
        ({"settlement.wagers.0.returned": "1"}, "1 returned.*but the rules give"),
        ({"settlement.wagers.-1": ...}, "has no such wager"),
        ({"boxes.0.bet": "20"}, "but the rules give box 0"),
        ({"boxes.0.bet": "0.5"}, "the bets cannot be dealt"),
        ({"boxes.0.hands.0.cards": "AS AS"}, "box 0 has AS AS .* on the receipt"),
        ({"boxes.0.insured": True}, "box 0 is not marked"),
        ({"dealer": "2C 2C"}, "the dealer has 2C 2C on the receipt"),
        ({"cards_dealt.0": None}, "face down on the receipt"),
        ({"cards_dealt.-1": ...}, "cards, but the round takes"),
        ({"actions.-1": ...}, "the round is not over"),
        ({"actions.0.action": "replace"}, "decision 1 cannot be made"),
        ({"actions.0.hand": 3}, "for another hand or amount"),
        ({"player_seeds.0": "theirs"}, "not those that were mixed"),
        ({"player_seeds": [], "player_seed": "theirs"}, "but the seeds give"),
        ({"start": 300}, "these rules call for a new shoe"),
        ({"is_void": True}, "but the rules give box 0, hand 0 .void"),
    ],
)
def test_a_host_that_writes_a_false_receipt_is_told_on(changes, found):
    assert re.search(found, "\n".join(differences(changes)))


def test_a_change_that_the_seeds_cannot_show_is_found_by_the_checksum():
    (found,) = Receipt.from_json(GOLDEN.replace('"north"', '"west"')).verify(SEED)
    assert "checksum" in found


def test_boxes_out_of_order_are_found():
    swapped = json.loads(GOLDEN)["boxes"][::-1]
    assert differences({"boxes": swapped}) == ("the boxes are not in the order of the deal",)


def nearly(value):
    """Return a value that is a little different, and of the same kind."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, list):
        return value + value[-1:]
    return f"{value}1" if isinstance(value, str) else 1


def value_at(document, path):
    for key in path.split("."):
        document = document[int(key) if isinstance(document, list) else key]
    return document


def is_noticed(text, seed):
    try:
        return Receipt.from_json(text).verify(seed) != ()
    except SaveError:
        return True


@given(any_rules, seeds, st.data())
def test_a_change_to_any_one_value_gives_a_difference_or_a_refusal(rules, seed, data):
    rules = rules.replace(decks=max(rules.decks, 6))
    text = shoe_of_rounds(rules, data.draw(bets_for(rules)), seed, 2)[-1].receipt().to_json()
    document = json.loads(text)
    for path in data.draw(st.lists(st.sampled_from(list(paths(document))), min_size=5, max_size=9)):
        changed = json.loads(text)
        holder, _, key = path.rpartition(".")
        holder = value_at(changed, holder) if holder else changed
        key = int(key) if isinstance(holder, list) else key
        holder[key] = data.draw(JUNK | st.just(nearly(holder[key])))
        assert changed == document or is_noticed(json.dumps(changed), seed)


def test_a_new_checksum_hides_no_change_to_a_card_an_action_or_an_amount():
    """The seeds do not fix a name, or a rule that the round did not use, so those are left out."""
    document, unnoticed = json.loads(GOLDEN), []
    for path in paths(document):
        value = value_at(document, path)
        if re.match(r"rules|checksum|version|.*owner", path) or isinstance(value, dict):
            continue
        if not is_noticed(edited(GOLDEN, {path: nearly(value)}), SEED):
            unnoticed.append(path)
    assert unnoticed == []


# Several receipts


def receipts_of_a_shoe(rules=LASTING):
    return [game.receipt() for game in play_out_shoe(rules, rules.new_shoe(1), 1)]


def test_cards_that_the_host_skipped_pass_one_receipt_but_not_the_shoes():
    first = walk_away(Round.deal(LASTING, [10], LASTING.new_shoe(1)))
    second = walk_away(Round.deal(LASTING, [10], first.next_shoe().draw()[1]))
    receipts = first.receipt(), second.receipt()
    assert second.receipt().verify(1) == ()
    (found,) = Receipt.verify_shoe(receipts, 1)
    assert found.startswith(f"card {second.receipt().start} is in no receipt")


def test_a_missing_round_a_second_deal_and_a_change_of_rules_are_found():
    first, second, *rest = receipts_of_a_shoe()
    assert Receipt.verify_shoe([first, second, second, *rest], 1) == ()
    (missing,) = Receipt.verify_shoe([second, *rest], 1)
    assert missing.startswith(f"cards 1 to {second.start} are in no receipt")
    again = Round.deal(LASTING, [25], LASTING.new_shoe(1)).void().receipt()
    assert "deals cards that the round before it had" in Receipt.verify_shoe([first, again], 1)[0]
    other = receipts_of_a_shoe(LASTING.replace(blackjack_pays="6:5"))[1]
    assert "has other rules" in Receipt.verify_shoe([first, other], 1)[0]
    assert Receipt.verify_shoe([first], 2)[0].startswith("the round from card 1: the seed is not")
    for receipts in ([], [GOLDEN]):
        with pytest.raises(InputError, match="receipt"):
            Receipt.verify_shoe(receipts, 1)


def test_a_round_that_was_voided_after_its_first_receipt_is_no_second_deal():
    first, second, *_ = play_out_shoe(LASTING, LASTING.new_shoe(1), 1)
    receipts = [game.receipt() for game in (first, first.void(), second)]
    assert Receipt.verify_shoe(receipts, 1) == ()


# Reading


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "the receipt "),
        (GOLDEN[:-20], "the receipt "),
        ("[" * 100_000, "the receipt "),
        (GOLDEN + " " * 2**21, "the receipt is"),
        (play(Rules(), "T 9 6 8").to_json(), "format must be 'blackjack-rules/receipt'"),
        (edited(GOLDEN, {"version": 2}), "upgrade"),
        (edited(GOLDEN, {"actions": [{}] * 2001}), "actions has over 2,000 items"),
        (edited(GOLDEN, {"boxes": []}), "1 to 7 boxes"),
        (edited(GOLDEN, {"boxes.0.bet": 10.5}), "damaged"),
        (edited(GOLDEN, {"start": ...}), "start"),
    ],
    ids=range(10),
)
def test_what_is_not_a_receipt_is_refused_with_the_cause(text, problem):
    with pytest.raises(SaveError, match=problem):
        Receipt.from_json(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_receipt_that_an_editor_has_saved_still_verifies(encoding):
    pretty = json.dumps(json.loads(GOLDEN), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert Receipt.from_json(pretty.encode(encoding)).verify(SEED) == ()
