"""What a receipt holds, in the format of docs/reference/receipts.md."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import attrs

from ..._base import checks
from ..._base.errors import TooEarlyError
from ..._base.reasons import Reason
from ..._options.options import stored_options
from ..._options.rules import Rules
from ..._values import money
from ..._values.boxes import MOST_BOXES, Box
from ..._values.cards import Card, cards_text, to_cards
from ..._values.hands import Hand
from ..._values.shoe import LONGEST_PLAYER_SEED
from ..._values.shuffle import INFINITE_SIZE
from .. import envelope, save_format
from ..dealing import ShoePlay
from ..events import ActionTaken
from ..json_fields import Fields, require
from ..views import box_of
from ..wagers import Settlement, Wager

FORMAT = "blackjack-rules/receipt"
MOST_ENTRIES = 2000  # In any one list. Seven boxes of eight hands cannot take so many cards.


@attrs.frozen(init=False, slots=False, repr=False, eq=False)
class _RoundRecord:
    rules: Rules
    """The rules that the round was played by."""
    commitment: str | None
    """The hash of the host's seed, or ``None`` if the shoe was stacked."""
    player_seed: str
    """The text that was mixed into the shuffle, or empty if there was none."""
    player_seeds: tuple[str, ...]
    """At a shared table, the players' own seeds, whose mix is :attr:`player_seed`."""
    start: int
    """How many cards had left the shoe before the round began."""
    boxes: tuple[Box, ...]
    """Each box's bet, side bets and final hands."""
    owners: Mapping[int, str]
    """At a shared table, the player who had each box, by its number."""
    actions: tuple[ActionTaken, ...]
    """The decisions, in order."""
    cards_dealt: tuple[Card | None, ...]
    """The round's cards as they left the shoe, with ``None`` for each that was never shown."""
    dealer: Hand
    """The dealer's face-up cards."""
    is_void: bool
    """Whether the round was called off."""
    settlement: Settlement
    """What the round paid."""
    _document: dict[str, Any]  # As it was read, so that a change to it is never smoothed over.


def write(play: ShoePlay, owners: Mapping[int, str], player_seeds: Sequence[str]) -> str:
    if play.settlement is None:
        raise TooEarlyError("a round has no receipt until it is over", reason=Reason.ROUND_IN_PLAY)
    boxes = [save_format.write_box(box_of(play, number)) for number in play.bets]
    body = {
        "rules": stored_options(play.rules),
        "commitment": play.first_shoe.commitment,
        "player_seed": play.start.order.player_seed,
        "player_seeds": list(player_seeds),
        "start": play.start.dealt,
        "boxes": [box | {"owner": owners.get(box["number"])} for box in boxes],
        "actions": list(map(_write_action, play.actions)),
        "cards_dealt": [card and str(card) for card in play.cards],
        "dealer": cards_text(play.dealer_cards),
        "is_void": play.is_void,
        "settlement": play.settlement.to_dict(),
    }
    return envelope.seal(FORMAT, body)


def _write_action(taken: ActionTaken) -> dict[str, Any]:
    less = {"for_less": money.to_text(taken.for_less)} if taken.for_less else {}
    return {"box": taken.box, "hand": taken.hand, "action": str(taken.action), **less}


def read(record: Fields) -> dict[str, Any]:
    """Return a receipt's fields. Whether they agree is left for its verdict to say."""
    settlement = record.record("settlement")
    lists = ("player_seeds", "actions", "cards_dealt")
    for holder, key in (*((record, key) for key in lists), (settlement, "wagers")):
        require(
            len(holder.get(key, list)) <= MOST_ENTRIES, f"{key} has over {MOST_ENTRIES:,} items"
        )
    boxes = record.records("boxes")
    require(1 <= len(boxes) <= MOST_BOXES, f"it must have 1 to {MOST_BOXES} boxes")
    wagers = tuple(wager.build(Wager) for wager in settlement.records("wagers"))
    owners = {
        box.count("number"): box.get("owner", str) for box in boxes if box["owner"] is not None
    }
    seeds = [record["player_seed"], *record["player_seeds"]]
    mixed, *own = (checks.text(seed, "a player's seed", LONGEST_PLAYER_SEED) for seed in seeds)
    record.get("checksum", str)
    return {
        "_document": record.fields,
        "rules": save_format.read_rules(record.record("rules")),
        "commitment": None if record["commitment"] is None else record.get("commitment", str),
        "player_seed": mixed,
        "player_seeds": tuple(own),
        "start": record.count("start", INFINITE_SIZE),
        "boxes": tuple(map(save_format.read_box, boxes)),
        "owners": MappingProxyType(owners),
        "actions": tuple(taken.build(ActionTaken) for taken in record.records("actions")),
        "cards_dealt": tuple(None if c is None else Card.parse(c) for c in record["cards_dealt"]),
        "dealer": Hand(to_cards(record.get("dealer", str))),
        "is_void": record.get("is_void", bool),
        "settlement": Settlement(wagers, *map(settlement.amount, ("staked", "returned", "net"))),
    }
