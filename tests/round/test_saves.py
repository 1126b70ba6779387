import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_rules import Round, Rules, SaveError, Table
from tests.helpers import DATA, play, results, walk_away
from tests.saving import edited, mangled

GOLDEN = {path.stem: path.read_text("utf-8") for path in sorted((DATA / "saves").glob("round*"))}
MID_SPLIT, SETTLED = GOLDEN["round_mid_split"], GOLDEN["round_settled"]
NATURAL = play(Rules(), "A 9 K 8").to_json()


@pytest.mark.parametrize("name", ["mid_split", "settled", "void", "reshuffled"])
def test_version_1_loads_whole_and_is_written_the_same(name):
    game = Round.from_json(GOLDEN[f"round_{name}"])
    assert json.loads(game.to_json()) == json.loads(GOLDEN[f"round_{name}"])
    assert game.audit() == ()


def test_a_save_in_mid_split_has_the_same_hand_to_act_and_the_same_next_card():
    game = Round.from_json(MID_SPLIT)
    assert (game.active_box.number, str(game.active_hand), game.step) == (3, "8H 2C", 4)
    assert str(game.apply("hit").active_hand) == "8H 2C 6H"


def test_a_save_holds_the_first_options_any_later_one_that_is_on_and_the_settlement():
    first = list(json.loads(GOLDEN["round_settled"])["rules"])
    later = Round.deal(Rules(burn_cards=1), [1]).to_json()
    assert list(json.loads(later)["rules"]) == [*first, "burn_cards"]
    document = json.loads(SETTLED)
    assert list(document["rules"]) == first
    assert (document["actions"], document["settlement"]["net"]) == (
        ["power_double", "replace"],
        "5",
    )


@pytest.mark.parametrize(
    "store",
    [
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).replace("\n", "\r\n"),
        lambda text: text.replace('"penetration": 0.0', '"penetration": 0'),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
    ],
)
def test_storage_may_respell_the_json(store):
    assert store(SETTLED) != SETTLED
    assert Round.from_json(store(SETTLED)) == Round.from_json(SETTLED)


def test_a_settled_round_loads_as_it_was_paid_and_the_audit_reports_it():
    as_if_by_an_older_rule = {
        "settlement.wagers.0.returned": "22",
        "settlement.wagers.0.net": "12",
        "settlement.returned": "22",
        "settlement.net": "12",
        "events.-2.amount": "22",
    }
    game = Round.from_json(edited(NATURAL, as_if_by_an_older_rule))
    assert results(game) == results(Round.from_json(game.to_json())) == [("blackjack", 12)]
    assert [difference.split(":")[0] for difference in game.audit()] == ["settlement", "events"]
    assert game.void().events[-1].amount == Decimal(-12)


def test_a_settled_round_loads_even_where_its_actions_are_no_longer_legal():
    game = Round.from_json(edited(SETTLED, {"rules.power_double_totals": []}))
    assert game.settlement.net == 5
    assert "cannot power_double" in game.audit()[0]


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (SETTLED[:-40], "cut short"),
        ("", "not valid JSON"),
        (None, "must be text"),
        ("[]", "format must be 'blackjack-rules/round', not None"),
        (Table(Rules()).to_json(), "not 'blackjack-rules/table'"),
        (SETTLED.replace('"version": 1', '"version": 2'), "version 2, which is newer"),
        (SETTLED.replace('"version": 1', '"version": true'), "its version is True"),
        (SETTLED.replace('"2.5"', '"3.5"'), "checksum"),
        (" " * (2**21 + 1), "larger than the limit of 2,048 KiB"),
        ("[" * 100_000, "deeper than the limit"),
        (SETTLED.replace('"2.5"', "[" * 20 + "]" * 20), "deeper than the limit"),
    ],
    ids=range(11),
)
def test_a_damaged_save_is_refused(save, cause):
    with pytest.raises(SaveError, match=cause):
        Round.from_json(save)


@pytest.mark.parametrize(
    ("save", "changes", "cause"),
    [
        (MID_SPLIT, {"shoe": ...}, "shoe is missing"),
        (MID_SPLIT, {"rules.decks": ...}, "the rules lack decks"),
        (MID_SPLIT, {"shoe.algorithm": "md5"}, "'md5' is unknown"),
        (MID_SPLIT, {"shoe.top": ""}, "do not lead to"),
        (MID_SPLIT, {"shoe.dealt": 999}, "dealt must be"),
        (MID_SPLIT, {"boxes.0.bet": "11"}, "do not lead to"),
        (MID_SPLIT, {"rules.max_hands": 1}, "do not lead to"),
        (MID_SPLIT, {"boxes.0.number": 4}, "out of order"),
        (MID_SPLIT, {"actions.-1": ...}, "actions are not those"),
        (MID_SPLIT, {"events.0.type": "rain"}, "'rain' is unknown"),
        (SETTLED, {"events.1.kind": "side"}, "not a known WagerKind"),
        (SETTLED, {"settlement": None}, "do not lead to"),
        (NATURAL, {"shoe.cards": "AS 9S KS 7S"}, "not those of the shoe"),
        (NATURAL, {"dealer": "9S 7S"}, "on the table"),
        (NATURAL, {"settlement.net": "16"}, "totals"),
        (NATURAL, {"boxes.0.bet": "20"}, "not those of the boxes"),
        (NATURAL, {"settlement.wagers.0.net": "16"}, "less its stake"),
        (NATURAL, {"events.1.amount": "-9"}, "money in the events"),
        (NATURAL, {"void": True}, "money in the events"),
    ],
    ids=range(19),
)
def test_an_inconsistent_save_is_refused(save, changes, cause):
    with pytest.raises(SaveError, match=f"inconsistent: .*{cause}"):
        Round.from_json(edited(save, changes))


@settings(max_examples=4 * settings.default.max_examples)
@given(mangled(list(GOLDEN.values())) | st.binary(max_size=40))
def test_fuzzed_saves_are_refused_or_fully_usable(save):
    try:
        game = Round.from_json(save)
    except SaveError:
        return
    json.dumps([game.view().to_dict(), game.audit(), repr(game)])
    assert Round.from_json(game.to_json()) == game
    voided = walk_away(game).void()
    assert voided.events == game.events + voided.events_since(game.step)
