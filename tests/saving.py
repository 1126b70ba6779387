"""Editing saves behind their checksum, to reach the checks that come after it."""

import json

from hypothesis import strategies as st

from blackjack_rules._round import envelope

JUNK = st.sampled_from([
    None, True, False, 0, 1, -1, 2, 7, 99, 10**70, 0.5, float("nan"), "", "0", "-5", "10", "1e999",
    "AS", "AS KD", "hit", "win", "hand", "card_dealt", "money_event", "\ud800", "0" * 64, [], [[]],
    [None], {}, [{}],
])  # fmt: skip


def resealed(document):
    body = {key: value for key, value in document.items() if key != "checksum"}
    return envelope.seal("blackjack-rules/round", {"format": ""} | body)  # Its own keys win.


def edited(save, changes):
    """Return a save with values changed, each named by a path such as "boxes.0.bet"."""
    document = json.loads(save)
    for path, value in changes.items():
        *parents, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("."))
        holder = document
        for key in parents:
            holder = holder[key]
        if value is ...:
            del holder[last]
        else:
            holder[last] = value
    return resealed(document)


def contents(save):
    """Return all that a save of any version holds, in today's keys."""
    document = json.loads(save)
    version = document.pop("version")
    del document["checksum"]
    if version == 1 and "next_seed" in document:
        document |= document["rules"].pop("needs_a_later_release", {})
        if document["table_seed"]:  # It follows from that.
            del document["next_seed"]
        if (document.get("round") or {}).get("shoe", {}).get("player_seed") and "seats" in document:
            document["round_seeds"] = list(document["player_seeds"].values())
        for key in {"min_side_bet", "max_side_bet"} & document.keys():
            limits = set(document[key].values())
            if len(limits) == 1 and len(document[key]) == len(document["rules"]["side_bets"]):
                (document[key],) = limits
    return document


def paths(value, prefix=""):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield f"{prefix}{key}"
        yield from paths(value[key], f"{prefix}{key}.")


@st.composite
def mangled(draw, saves):
    save = draw(st.sampled_from(saves))
    for _ in range(draw(st.integers(1, 2))):
        path = draw(st.sampled_from(list(paths(json.loads(save)))))
        save = edited(save, {path: draw(JUNK | st.just(...))})
    return save
