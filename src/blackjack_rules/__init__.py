"""Blackjack rules: cards, shoes, rounds, tables and exact settlement."""

import typing as _typing

from . import _old_pickles, presets  # noqa: F401 (importing the first sets it up)
from ._base.errors import (
    AmountError,
    BlackjackError,
    BlackjackWarning,
    CardError,
    ChartError,
    CorrectionError,
    EmptyShoeError,
    InputError,
    MissingExtraError,
    RulesError,
    SaveError,
    SettlementError,
    SimulationError,
    StaleStepError,
    TableError,
    TooEarlyError,
)
from ._base.reasons import Reason
from ._base.records import publish as _publish
from ._options.rule_sheet import RuleText
from ._options.rules import Rules
from ._round.engine import Phase
from ._round.events import (
    ActionTaken,
    CardDealt,
    CardDiscarded,
    CardsBurned,
    DealerDrew,
    DealerPeeked,
    DiscardsShuffled,
    Event,
    FreeAmountAdded,
    HoleCardDealt,
    HoleCardRevealed,
    MoneyEvent,
    RoundStarted,
    ShoeRetired,
    StakePlaced,
    WagerSettled,
    WagerVoided,
)
from ._round.live_play import Awaiting
from ._round.live_round import LiveRound
from ._round.receipts.receipt import Receipt
from ._round.round import Round
from ._round.settle import settle
from ._round.views import BoxView, HandView, RoundView, SideBetView
from ._round.wagers import Choice, Settlement, Wager, WagerKind
from ._rulebook.payouts import Outcome
from ._schemas import pydantic_hooks as _pydantic_hooks  # noqa: F401 (importing it sets them up)
from ._schemas.sent import json_schema
from ._table.piles import ChipStack
from ._table.shared_table import SharedTable
from ._table.table import Table
from ._table.views import Command, PileView, SharedTableView, SidePileView, TableView
from ._values.actions import Action, IllegalActionError
from ._values.boxes import Box
from ._values.cards import Card, Rank, Suit
from ._values.fairness import Reveal, mix_player_seeds, verify_shuffle
from ._values.hands import Hand, PlayerHand
from ._values.pay_lines import PayLine, SideBet
from ._values.shoe import Shoe

__version__ = "2.0.0"

__all__ = [
    "Action",
    "ActionTaken",
    "AmountError",
    "Awaiting",
    "BlackjackError",
    "BlackjackWarning",
    "Box",
    "BoxView",
    "Card",
    "CardDealt",
    "CardDiscarded",
    "CardError",
    "CardsBurned",
    "ChartError",
    "ChipStack",
    "Choice",
    "Command",
    "CorrectionError",
    "DealerDrew",
    "DealerPeeked",
    "DiscardsShuffled",
    "EmptyShoeError",
    "Event",
    "FreeAmountAdded",
    "Hand",
    "HandView",
    "HoleCardDealt",
    "HoleCardRevealed",
    "IllegalActionError",
    "InputError",
    "LiveRound",
    "MissingExtraError",
    "MoneyEvent",
    "Outcome",
    "PayLine",
    "Phase",
    "PileView",
    "PlayerHand",
    "Rank",
    "Reason",
    "Receipt",
    "Reveal",
    "Round",
    "RoundStarted",
    "RoundView",
    "RuleText",
    "Rules",
    "RulesError",
    "SaveError",
    "Settlement",
    "SettlementError",
    "SharedTable",
    "SharedTableView",
    "Shoe",
    "ShoeRetired",
    "SideBet",
    "SideBetView",
    "SidePileView",
    "SimulationError",
    "StakePlaced",
    "StaleStepError",
    "Suit",
    "Table",
    "TableError",
    "TableView",
    "TooEarlyError",
    "Wager",
    "WagerKind",
    "WagerSettled",
    "WagerVoided",
    "json_schema",
    "mix_player_seeds",
    "presets",
    "settle",
    "verify_shuffle",
]

_HINTS = {
    "Deck": "write Shoe(1) for one shuffled deck, or rules.new_shoe() for a game's decks",
    "Game": "write Round.deal(rules, bets=[10]) for one round, or Table(rules, balance=100)",
    "Dealer": "a round plays the dealer's hand itself, so see game.dealer",
    "Player": "a Table keeps one player's money, and a SharedTable that of several",
}

if not _typing.TYPE_CHECKING:  # A type checker must still refuse unknown names.

    def __getattr__(name: str) -> _typing.NoReturn:
        hint = f": {_HINTS[name]}" if name in _HINTS else ""
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}{hint}")


_publish(__name__, *map(globals().get, __all__))
