import codecs
import datetime
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import InputError, Rules, RulesError, Table, presets

TOML = '# Our game\nextends = "power"\nname = "Café"\n\ndecks = 8\nmoney_unit = 0.01\n'
JSON = '{"extends": "power", "name": "Café",\n"decks": 8, "money_unit": 0.01}'
HOUSE = presets.POWER.replace(decks=8, money_unit="0.01")


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="house.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Rules.load(path)

    return write_and_load


@pytest.mark.parametrize(
    ("text", "name"),
    [(TOML, "a.toml"), (TOML, "A.TOML"), (TOML, "a.toml.txt"), (JSON, "A.JSON"), (JSON, "a")],
)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, text, name, save):
    rules = load(save(text), name)
    assert (rules, rules.name) == (HOUSE, "Café")


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ('  Max-Hands  =  " 2 "  # a comment', "max_hands", 2),
        ("max hands = 2.0", "max_hands", 2),
        ('"DECKS" = 1', "decks", 1),
        ('insurance = "No"', "insurance", False),
        ("insurance = no", "insurance", False),
        ("resplit_aces = True", "resplit_aces", True),
        ("resplit_aces = 1", "resplit_aces", True),
        ('blackjack_pays = "6 to 5"', "blackjack_pays", "6:5"),
        ("blackjack_pays = 6/5", "blackjack_pays", "6:5"),
        ("blackjack_pays = 6:5", "blackjack_pays", "6:5"),
        ("blackjack_pays = 1.2", "blackjack_pays", "6:5"),
        ("blackjack_pays = 1", "blackjack_pays", "1:1"),
        ('double_totals = "9 - 11"', "double_totals", [9, 10, 11]),
        ('double_totals = [\n  "10", # ten]\n  11,\n]', "double_totals", [10, 11]),
        ('double_totals = "None"', "double_totals", []),
        ("double_totals = 11", "double_totals", [11]),
        ('double_totals = " ANY "', "double_totals", "any"),
        ('hole_card = "Peek-Ace"', "hole_card", "peek_ace"),
        ("hole_card = false", "hole_card", "none"),
        ('charlie = "off"', "charlie", 0),
        ('charlie = "7"', "charlie", 7),
        ('penetration = "75%"', "penetration", 0.75),
        ("penetration = 0.7", "penetration", 0.7),
        ("money_unit = 1_000.0", "money_unit", "1000"),
        ("penetration = 0.75e0", "penetration", 0.75),
        ("decks = +0.8e1", "decks", 8),
        ("blackjack_pays = 12e-1", "blackjack_pays", "6:5"),
        ("blackjack_pays = 11:10", "blackjack_pays", "11:10"),
        ("name = 1e3", "name", "1e3"),
        ("money_unit = 1", "money_unit", "1"),
        ('extends = " Atlantic-City "', "decks", 8),
        ('name = """A [[\n# b"""', "name", "A [[\n# b"),
    ],
)
def test_spellings(line, key, value):
    assert Rules.from_toml(line).to_dict()[key] == value


def test_money_never_passes_through_a_float(load):
    exact = "0.123456789012345678"
    assert load(f"money_unit = {exact}").money_unit == Decimal(exact)
    assert load(f'{{"money_unit": {exact}}}', "a.json").money_unit == Decimal(exact)
    with pytest.raises(RulesError, match="float"):
        Rules.from_dict({"money_unit": 0.01})


def test_every_error_is_reported_with_the_file_the_key_and_the_cause(load):
    text = """
        extends = "pwer"
        decks = 13
        surender = "late"
        charlie = 5
        Charlie = 6
        max_hands = 2
        max_hands = 3
        insurance = "maybe"
        [table]
        split_by = "rank
    """
    with pytest.raises(RulesError, match=r"house\.toml: ") as caught:
        load(text)
    causes = dict(caught.value.problems)
    assert "did you mean 'power'" in causes.pop("extends")
    assert "from 1 to 12, not 13" in causes.pop("decks")
    assert "did you mean 'surrender'" in causes.pop("surender")
    assert causes.pop("charlie") == causes.pop("max_hands") == "is given twice"
    assert "true or false, not 'maybe'" in causes.pop("insurance")
    assert "no [sections]" in causes.pop("line 10")
    assert "on line 11" in causes.pop("split_by")
    assert not causes


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ('{"decks": 2, "decks": 2}', "a.json", "decks: is given twice"),
        ('{"decks": 2', "a.json", "not valid JSON"),
        ('[["decks", 2]]', "a.json", "one JSON object"),
        ('{"decks": %s}' % ("9" * 5000), "a.json", "too many digits"),
        ('{"decks": %s}' % ("[" * 9000), "a.json", "deeper than the limit of 16"),
        ('{"double_totals": {}}', "a.json", "double_totals: must be a list"),
        ("decks = " + "[" * 9000, "a.toml", "deeper than the limit of 16"),
        ("#" * (64 * 1024 + 1), "a.toml", "larger than the limit of 64 KiB"),
        ("a." * 30_000 + "a = 1", "a.toml", "unknown option"),
        ("decks = {" + "a." * 30_000 + "a = 1}", "a.toml", "cannot read the value"),
        ("\n", "a.toml", "is empty"),
        (TOML.encode("cp1252"), "a.toml", "is not Unicode text: save it as UTF-8"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_is_refused(load, content, name, cause):
    with pytest.raises(RulesError, match=cause) as caught:
        load(content, name)
    assert caught.value.source.endswith(name)


def test_what_is_not_a_file_or_options_is_refused(tmp_path):
    with pytest.raises(RulesError, match="cannot be read"):
        Rules.load(tmp_path)
    with pytest.raises(InputError, match="a path must be"):
        Rules.load(0)
    with pytest.raises(RulesError, match="must be text"):
        Rules.from_toml(None)
    with pytest.raises(RulesError, match="mapping"):
        Rules.from_dict([])


@given(st.text(max_size=200))
def test_any_name_stays_text_in_toml(name):
    assert Rules.from_toml(Rules(name=name).to_toml()).name == name


KEYS = st.sampled_from([*Rules().to_dict(), "extends"]) | st.text(max_size=5)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("0123456789.-:%e ay", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
)


@given(st.dictionaries(KEYS, VALUES, max_size=6))
def test_junk_gives_rules_or_a_rules_error(options):
    toml = "\n".join(f"{key} = {json.dumps(value)}" for key, value in options.items())
    for read, source in ((Rules.from_dict, options), (Rules.from_toml, toml)):
        try:
            rules = read(source)
        except RulesError:
            continue
        assert Rules.from_toml(rules.to_toml()) == rules


def test_odds_that_a_newer_toml_reads_as_a_time():
    assert Rules.from_dict({"blackjack_pays": datetime.time(11, 10)}) == Rules(
        blackjack_pays="11:10"
    )


def test_a_name_cannot_drive_the_terminal_or_add_a_rule():
    rules = Rules.from_toml(r'name = "\u001b[2JCafé\u009b\n- Blackjack pays 3 to 1."')
    assert rules.describe().splitlines()[0] == r"\x1b[2JCafé\x9b\n- Blackjack pays 3 to 1."
    for text in (repr(rules), repr(Table(rules)), rules.to_toml().splitlines()[0]):
        assert text.isprintable()


@pytest.mark.parametrize(
    "text",
    ["k" * 60_000 + " = 1", '"\x1b[2J" = ?', "decks = " + str([[[["x" * 30] * 6] * 6] * 6] * 6)],
    ids=range(3),
)
def test_an_error_quotes_a_file_briefly_and_harmlessly(text):
    with pytest.raises(RulesError) as caught:
        Rules.from_toml(text)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


def test_a_schema_key_is_for_the_editor(load):
    assert load('{"$schema": "rules.schema.json", "decks": 2}', "a.json") == Rules(decks=2)


def test_removed_ranks_as_people_write_them(load):
    assert load('removed_ranks = "10"').removed_ranks == ("T",)
    assert load('extends = "spanish_21"\nremoved_ranks = "none"').removed_ranks == ()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"bonuses": [{"name": "a", "pays": 2, "pays": 3}]}', "'pays' is given twice"),
        ("a.toml", "[[bonuses]]\nname = a\npays = 2:1\npays = 3:1", "give a key twice"),
        ("a.toml", 'blackjack_pays = "999999999999999999.5:0.00000000000000001"', "blackjack_pays"),
    ],
)
def test_a_fault_in_odds_or_a_pay_table_is_named(load, name, text, cause):
    with pytest.raises(RulesError, match=cause):
        load(text, name)


def test_a_pay_table_that_holds_itself_is_refused():
    bonuses = []
    bonuses.append(bonuses)
    with pytest.raises(RulesError, match="nested too deeply"):
        Rules.from_dict({"bonuses": bonuses})


@pytest.mark.parametrize("depth", [17, 300, 900, 990, 20_000])
@pytest.mark.parametrize(("name", "form"), [("a.json", '{"decks": %s}'), ("a.toml", "decks = %s")])
def test_nesting_is_refused_whether_or_not_the_parser_survives_it(load, depth, name, form):
    with pytest.raises(RulesError, match="deeper than the limit of 16"):
        load(form % ("[" * depth + "]" * depth), name)


@pytest.mark.parametrize("totals", [{9: "no", 10: "yes"}, {9: False, 10: True}, {10: None}, {}])
def test_a_mapping_is_refused_where_a_list_is_wanted(totals):
    for make in (lambda options: Rules(**options), Rules.from_dict):
        with pytest.raises(RulesError, match="double_totals: must be a list, not the mapping"):
            make({"double_totals": totals})


def test_a_file_may_tick_the_ranks_that_it_removes(load):
    assert load("removed_ranks = {T = true, J = false}").removed_ranks == ("T",)
    with pytest.raises(RulesError, match="must be a list"):
        load('removed_ranks = {T = "yes", J = "no"}')
