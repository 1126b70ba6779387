"""The JSON Schema of a receipt, around those of the parts that it shares."""

from .._round import envelope
from .._round.receipts.receipt import Receipt
from .._round.receipts.record import FORMAT
from .._values.boxes import MOST_BOXES
from .docstrings import field_meanings, summary
from .values import Schema

_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_COUNT = {"type": "integer", "minimum": 0}
_HASH = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def receipt_schema(
    rules: Schema, settlement: Schema, action: Schema, amount: Schema, card: Schema
) -> Schema:
    hand = _object(
        {"cards": _TEXT, "doubled": _FLAG, "surrendered": _FLAG},
        {"doubles": _COUNT, "doubled_for": _list(amount), "rescued": _FLAG},
    )
    box = _object(
        {
            "number": _COUNT,
            "owner": _or_null(_TEXT),
            "bet": amount,
            "insured": _FLAG,
            "even_money": _FLAG,
            "hands": _list(hand),
        },
        {
            "insured_for": amount,
            "switched": _FLAG,
            "side_bets": {"type": "object", "additionalProperties": amount},
            "dealt": _TEXT,
        },
    )
    decision = _object({"box": _COUNT, "hand": _COUNT, "action": action}, {"for_less": amount})
    fields: dict[str, Schema] = {
        "rules": rules,
        "commitment": _or_null(_HASH),
        "player_seed": _TEXT,
        "player_seeds": _list(_TEXT),
        "start": _COUNT,
        "boxes": _list(box) | {"minItems": 1, "maxItems": MOST_BOXES},
        "actions": _list(decision),
        "cards_dealt": _list(_or_null(card)),
        "dealer": _TEXT,
        "is_void": _FLAG,
        "settlement": settlement,
    }
    meanings = field_meanings(Receipt)
    described = {
        key: field | {"description": meanings.get(key, "")} for key, field in fields.items()
    }
    around: dict[str, Schema] = {
        "format": {"const": FORMAT},
        "version": {"const": envelope.VERSIONS[FORMAT]},
        "checksum": _HASH,
    }
    return {"title": "Receipt", "description": summary(Receipt), **_object(around | described, {})}


def _object(required: dict[str, Schema], optional: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": required | optional, "required": list(required)}


def _list(member: Schema) -> Schema:
    return {"type": "array", "items": member}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}
