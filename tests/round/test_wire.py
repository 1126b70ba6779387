"""What hosts send: dicts, their types and their schemas all say the same."""

import json
from types import NoneType
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from typing_extensions import is_typeddict

from blackjack_rules import (
    Event,
    InputError,
    MoneyEvent,
    RoundView,
    Rules,
    Settlement,
    SharedTable,
    Table,
    json_schema,
    presets,
)
from blackjack_rules._round.events import TYPE_NAMES
from blackjack_rules.wire import RoundViewDict
from tests.generators import OWN_BETS, any_rules
from tests.helpers import play, refusal, run_python
from tests.round.test_properties import courses

few = settings(max_examples=settings.default.max_examples // 5)


def is_of(value, kind):
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        has_keys = kind.__required_keys__ <= value.keys() <= hints.keys()
        return has_keys and all(is_of(value[key], hints[key]) for key in value)
    if get_origin(kind) is list:
        return type(value) is list and all(is_of(member, get_args(kind)[0]) for member in value)
    if NoneType in get_args(kind):
        return value is None or is_of(value, get_args(kind)[0])
    return type(value) is kind


def validator(name):
    kind = pytest.importorskip("jsonschema").Draft202012Validator
    return kind(json_schema(name))


def assert_is_sent_as(name, *values):
    check = validator(name)
    for value in values:
        sent = value.to_dict()
        assert is_of(sent, value.to_dict.__annotations__["return"]), sent
        check.validate(sent)
        assert not check.is_valid(dict(list(sent.items())[1:]))


@pytest.mark.parametrize("name", ["round_view", "shared_table_view", "event", "rules"])
def test_a_schema_is_of_draft_2020_12(name):
    check = validator(name)
    assert type(check)(check.META_SCHEMA).is_valid(check.schema)
    assert check.schema["$schema"] == check.META_SCHEMA["$id"]


@few
@given(courses())
def test_rounds_are_sent_as_their_types_and_schemas_say(course):
    assert_is_sent_as("round_view", course[0].view(), course[-1].view())
    assert_is_sent_as("settlement", course[-1].settlement)
    assert_is_sent_as("event", *course[-1].void().events[::3])


def test_tables_are_too():
    rules = presets.SPANISH_21.replace(side_bets=["buster"])
    table, shared = Table(rules, 10, seed=1), SharedTable(rules, seed=1)
    table.bet(10)
    shared.join("north", 20)
    shared.bet("north", 10)
    views = [(table.view(), shared.view("north"))]
    for name in ("deal", "void"):
        getattr(table, name)(), getattr(shared, name)()
        views.append((table.view(), shared.view("north")))
    assert_is_sent_as("table_view", *(own for own, _ in views))
    assert_is_sent_as("shared_table_view", *(other for _, other in views))
    assert_is_sent_as("reveal", table.view().last_reveal)


@few
@given(any_rules)
def test_any_rules_fit_the_schema_of_a_rules_file(rules):
    assert validator("rules").is_valid({"extends": "power", **rules.to_dict()})


@pytest.mark.parametrize(
    "options",
    [
        {"dekcs": 2},
        {"decks": 13},
        {"charlie": 3},
        {"penetration": 0.95},
        {"surrender": "lat"},
        {"side_bets": ["21+4"]},
        {"side_bets": {"own": {"of": "hand"}}},
        {"bonuses": [{"name": "five", "pays": 2, "min_card": 5}]},
    ],
    ids=str,
)
def test_an_editor_marks_a_bad_option(options):
    assert not validator("rules").is_valid(options)
    assert validator("rules").is_valid({"side_bets": OWN_BETS, "double_totals": "9-11"})


def test_an_unknown_schema_is_refused():
    with pytest.raises(InputError, match="did you mean 'round_view'"):
        json_schema("roundview")
    assert len(json_schema("event")["oneOf"]) == len(TYPE_NAMES)


@given(courses())
def test_events_are_read_back_and_follow_each_wager(course):
    events, stakes = course[-1].events, {}
    sent = json.loads(json.dumps([event.to_dict() for event in events]))
    assert [Event.from_dict(data).to_dict() for data in sent] == sent
    assert [event.index for event in events] == list(range(len(events)))
    for event in events:
        if isinstance(event, MoneyEvent):
            key = event.box, event.kind, event.hand_id, event.name
            stakes[key] = stakes.get(key, 0) + event.amount
    for box in course[-1].view().boxes:
        for hand in box.hands:
            assert stakes[box.number, "hand", hand.hand_id, None] == hand.result.net


def test_a_hands_id_stays_while_a_resplit_moves_it():
    game = play(Rules(), "8 6 8 T 8 T T 3 T T", "split split stand stand double")
    assert [hand.hand_id for hand in game.view().boxes[0].hands] == [0, 2, 1]
    assert [
        (event.hand, event.hand_id, event.amount)
        for event in game.events
        if isinstance(event, MoneyEvent) and event.hand_id == 1
    ] == [(1, 1, -10), (2, 1, -10), (2, 1, 40)]


def test_an_event_that_release_1_0_sent_is_read():
    old = {"type": "stake_placed", "box": 0, "hand": 0, "kind": "hand", "amount": "-10"}
    assert Event.from_dict(old) == play(Rules(), "T 9 T 9").events[1]
    for change in ({"type": "shout"}, {"box": "0"}, {"amount": 1.5}, {"kind": 1}):
        assert refusal(Event.from_dict, old | change)[0] in ("bad_input", "not_an_amount")


def test_a_fastapi_route_returns_a_view_and_gets_a_right_openapi_page():
    fastapi, jsonschema = pytest.importorskip("fastapi"), pytest.importorskip("jsonschema")
    client = pytest.importorskip("fastapi.testclient").TestClient(app := fastapi.FastAPI())
    game = play(presets.FREE_BET, "8 6 8 T 3 T T T", "split double stand")

    @app.get("/view")
    def view() -> RoundView:
        return game.view()

    @app.get("/dict")
    def as_dict() -> RoundViewDict:
        return game.view().to_dict()

    @app.get("/settlement")
    def settlement() -> Settlement:
        return game.settlement

    @app.get("/events")
    def events() -> list[Event]:
        return list(game.events)

    page = client.get("/openapi.json").json()
    for path, expected in {
        "/view": game.view().to_dict(),
        "/dict": game.view().to_dict(),
        "/settlement": game.settlement.to_dict(),
        "/events": [event.to_dict() for event in game.events],
    }.items():
        schema = page["paths"][path]["get"]["responses"]["200"]["content"]["application/json"]
        check = jsonschema.Draft202012Validator(page | schema["schema"])
        assert client.get(path).json() == expected
        assert (check.is_valid(expected), check.is_valid({})) == (True, False)


def test_none_of_it_needs_pydantic():
    code = "import blackjack_rules as b; print(b.json_schema('event')['title'])"
    assert run_python(code, without=["pydantic", "pydantic_core"]).stdout == "Event\n"
