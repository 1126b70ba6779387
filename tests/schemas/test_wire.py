"""What hosts send: dicts, their types and their schemas all say the same."""

import dataclasses
import json
import pprint
import sys
from types import NoneType, SimpleNamespace
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from typing_extensions import is_typeddict

from blackjack_rules import (
    Action,
    Command,
    Event,
    InputError,
    MoneyEvent,
    Outcome,
    Phase,
    Receipt,
    Reveal,
    RoundView,
    Rules,
    Settlement,
    SharedTable,
    SharedTableView,
    Table,
    TableView,
    json_schema,
    presets,
    wire,
)
from blackjack_rules._round.events import TYPE_NAMES
from blackjack_rules.wire import RoundViewDict
from tests.docs.snippets import snippets
from tests.helpers import play, refusal, run_python
from tests.round.test_properties import courses
from tests.round.test_receipts import GOLDEN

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


@pytest.mark.parametrize("name", ["round_view", "shared_table_view", "event", "rules", "receipt"])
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


def test_an_unknown_schema_is_refused():
    with pytest.raises(InputError, match="did you mean 'round_view'"):
        json_schema("roundview")
    assert len(json_schema("event")["oneOf"]) == len(TYPE_NAMES)


@few
@given(courses())
def test_a_receipt_is_as_its_schema_says(course):
    check = validator("receipt")
    for text in (course[-1].receipt().to_json(), course[0].void().receipt().to_json(), GOLDEN):
        check.validate(json.loads(text))
    assert not check.is_valid(json.loads(GOLDEN) | {"start": -1})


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


def dealt_table():
    table = Table(presets.SPANISH_21.replace(side_bets=["buster"]), 100, seed=1)
    table.bet(10)
    table.side_bet("buster", 5)
    table.deal()
    return table


def get(kind, value, path="/", **options):
    """Ask an app whose one route returns a value."""
    app = pytest.importorskip("fastapi").FastAPI()
    app.get("/", response_model=kind, **options)(lambda: value)
    return pytest.importorskip("fastapi.testclient").TestClient(app).get(path).json()


def test_a_route_leaves_out_what_its_host_excludes():
    table = dealt_table()
    view, sent = table.view(), table.view().to_dict()
    hidden = {"balance": True, "round": {"boxes": {"__all__": {"bet"}}}}
    expected = view.to_dict()
    del expected["balance"], expected["round"]["boxes"][0]["bet"]
    assert get(TableView, view, response_model_exclude=hidden) == expected
    assert get(TableView | None, view, response_model_include={"step"}) == {"step": view.step}
    without_none = get(TableView, view, response_model_exclude_none=True)
    assert without_none.keys() == {key for key in sent if sent[key] is not None} != sent.keys()
    assert "settlement" not in without_none["round"]
    others = {"response_model_exclude_unset": True, "response_model_exclude_defaults": True}
    assert get(TableView, view, **others) == sent
    events = list(table.void())
    amounts = [{"amount": str(e.amount)} if isinstance(e, MoneyEvent) else {} for e in events]
    assert get(list[Event], events, response_model_include={"__all__": {"amount"}}) == amounts


def assert_replies_fit_the_page(app, requests):
    """Return each route's reply to its request, which is a body or None."""
    client = pytest.importorskip("fastapi.testclient").TestClient(app)
    page, replies = client.get("/openapi.json").json(), {}
    assert page["paths"].keys() == requests.keys()
    for path, body in requests.items():
        ((method, route),) = page["paths"][path].items()
        reply = client.request(method, path, json=body)
        assert (reply.status_code, route.get("parameters")) == (200, None), reply.text
        schema = route["responses"]["200"]["content"]["application/json"]["schema"]
        pytest.importorskip("jsonschema").Draft202012Validator(page | schema).validate(reply.json())
        replies[path] = reply.json()
    return replies


def test_each_route_of_the_guide_fits_its_own_schema():
    pytest.importorskip("fastapi")
    (code,) = [s.text for s in snippets("docs/guides/wire.md") if "FastAPI()" in s.text]
    exec(code, names := {})
    names["table"] = table = dealt_table()
    view = table.view().round
    requests = {"/table": None, "/watch": None, "/picture": view.to_dict()}
    replies = assert_replies_fit_the_page(names["app"], requests)
    assert replies["/watch"] == {"step": table.view().step, "round": view.to_dict()}
    assert replies["/picture"] == view.to_svg()


def test_a_receipt_is_sent_as_its_own_text():
    fastapi, table = pytest.importorskip("fastapi"), dealt_table()
    table.void()
    reply = fastapi.Response(table.receipt().to_json(), media_type="application/json")
    assert Receipt.from_json(json.dumps(get(None, reply))) == table.receipt()


def one_of_each_kind():
    table, shared = dealt_table(), SharedTable(Rules(), seed=1)
    shared.join("north", 20)
    table.void()
    view = table.view()
    game = play(Rules(), "8 6 8 T 3 T T T", "split double stand")
    return {
        TableView: view,
        SharedTableView: shared.view("north"),
        RoundView: game.view(),
        Settlement: game.settlement,
        Reveal: view.last_reveal,
        Event: next(event for event in game.events if getattr(event, "hand_id", 0)),
    }


def test_a_routes_argument_is_read_from_the_body():
    fastapi = pytest.importorskip("fastapi")
    for kind, value in one_of_each_kind().items():
        for annotation in (kind, kind | None):

            def route(sent: annotation) -> kind:
                return sent

            (app := fastapi.FastAPI()).post("/")(route)
            sent = value.to_dict()
            assert assert_replies_fit_the_page(app, {"/": sent}) == {"/": sent}


def test_a_route_with_no_annotation_never_sends_floats_for_money():
    pytest.importorskip("fastapi")
    for value in one_of_each_kind().values():
        with pytest.raises(TypeError):
            get(None, value)
        assert pprint.pformat(value, width=10) == repr(value)


@pytest.mark.parametrize("fastapi", [None, SimpleNamespace(__version__="0.125.0")])
def test_a_view_passes_for_a_dataclass_only_where_that_helps(fastapi, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", fastapi)
    assert not dataclasses.is_dataclass(RoundView)


def test_a_models_aliases_and_other_settings_stop_at_its_own_fields():
    fastapi, pydantic = pytest.importorskip("fastapi"), pytest.importorskip("pydantic")
    to_camel = pytest.importorskip("pydantic.alias_generators").to_camel
    config = {"alias_generator": to_camel, "str_to_upper": True, "extra": "forbid"}
    for kind, value in one_of_each_kind().items():
        model = pydantic.create_model("Message", __config__=config, the_body=(kind, ...))

        def route(message: model) -> model:
            return message

        (app := fastapi.FastAPI()).post("/")(route)
        sent = {"theBody": value.to_dict()}
        assert model(theBody=value).model_dump(by_alias=True) == sent
        assert assert_replies_fit_the_page(app, {"/": sent}) == {"/": sent}


def test_an_event_with_keys_in_camel_case_loses_none():
    pydantic = pytest.importorskip("pydantic")
    to_camel = pytest.importorskip("pydantic.alias_generators").to_camel
    sent = one_of_each_kind()[Event].to_dict()
    camel = {to_camel(key): value for key, value in sent.items()}
    assert pydantic.TypeAdapter(Event).validate_python(camel).to_dict() == sent != camel


def assert_a_model_reads_back(kind, value):
    model = pytest.importorskip("pydantic").create_model("Message", body=(kind, ...))
    message = model(body=value)
    text, plain = message.model_dump_json(warnings="error"), message.model_dump(warnings="error")
    for again in (model.model_validate_json(text), model.model_validate(plain)):
        assert (again.body, again.model_dump_json(warnings="error")) == (value, text)


@few
@given(courses())
def test_a_pydantic_model_reads_back_a_round(course):
    assert_a_model_reads_back(list[Event], list(course[-1].void().events))
    assert_a_model_reads_back(list[RoundView], [course[0].view(), course[-1].view()])
    assert_a_model_reads_back(Settlement, course[-1].settlement)


def test_and_a_table_or_any_member_of_a_union():
    table, shared = dealt_table(), SharedTable(Rules(), seed=1)
    shared.join("north", 20)
    shared.bet("north", 10)
    assert_a_model_reads_back(SharedTableView, shared.view("north"))
    assert_a_model_reads_back(list[Event], list(shared.deal()))
    table.void()
    view = table.view()
    plain_reveal = Reveal(commitment="a", seed="b", player_seed="", decks=1)
    members = [view, view.round, view.last_reveal, plain_reveal, "text", None]
    assert_a_model_reads_back(list[Reveal | RoundView | TableView | str | None], members)


def test_a_model_refuses_what_no_record_wrote():
    pydantic = pytest.importorskip("pydantic")
    sent = dealt_table().view().to_dict()
    for kind, value, cause in [
        (Event, {"type": "shout"}, "unknown"),
        (Event, 5, "mapping"),
        (MoneyEvent, {"type": "shoe_retired"}, "must be a MoneyEvent"),
        (TableView, {}, "required"),
        (TableView, sent | {"balance": "lots"}, "must be a number"),
        (TableView, sent | {"available": ["dance"]}, "not a valid Command"),
    ]:
        with pytest.raises(pydantic.ValidationError, match=cause):
            pydantic.TypeAdapter(kind).validate_python(value)


@pytest.mark.parametrize("name", wire.__all__)
def test_every_field_of_every_dict_is_described(name):
    schema = pytest.importorskip("pydantic").TypeAdapter(getattr(wire, name)).json_schema()
    assert schema["description"]
    for key, field in schema["properties"].items():
        assert field["description"].endswith("."), key


def test_openapi_has_the_meanings_and_codes_of_the_classes():
    page = get(TableView | list[Event], None, "/openapi.json")["components"]["schemas"]
    table, game, wager, event = (
        page[f"{name}Dict"]["properties"] for name in ("TableView", "RoundView", "Wager", "Event")
    )
    assert table["min_bet"]["description"] == "The least that a box may be dealt with."
    assert table["available"]["items"]["enum"] == list(Command)
    assert game["phase"]["enum"] == list(Phase)
    assert game["default_action"]["anyOf"][0]["enum"] == event["action"]["enum"] == list(Action)
    assert wager["outcome"]["enum"] == event["outcome"]["enum"] == list(Outcome)
    assert event["type"]["enum"] == list(TYPE_NAMES.values())
    assert event["count"]["description"] == "In cards_burned: How many."


def test_none_of_it_needs_pydantic():
    code = "import blackjack_rules as b; print(b.json_schema('event')['title'])"
    assert run_python(code, without=["pydantic", "pydantic_core"]).stdout == "Event\n"
