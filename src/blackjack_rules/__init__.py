"""Blackjack rules: cards, shoes, rounds, tables and exact settlement."""

from . import presets
from ._base.actions import Action, Reason
from ._base.errors import (
    AmountError,
    BlackjackError,
    BlackjackWarning,
    CardError,
    ChartError,
    EmptyShoeError,
    IllegalActionError,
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
from ._base.records import publish as _publish
from ._round.engine import Phase
from ._round.events import (
    ActionTaken,
    CardDealt,
    CardDiscarded,
    DealerDrew,
    DealerPeeked,
    DiscardsShuffled,
    Event,
    HoleCardDealt,
    HoleCardRevealed,
    MoneyEvent,
    RoundStarted,
    ShoeRetired,
    StakePlaced,
    WagerSettled,
    WagerVoided,
)
from ._round.outside_cards import settle
from ._round.round import Round
from ._round.settlement import Settlement, Wager, WagerKind
from ._round.views import BoxView, Choice, HandView, RoundView
from ._rulebook.payouts import Outcome
from ._rules.rules import Rules
from ._table.piles import ChipStack
from ._table.table import Table
from ._table.views import Command, PileView, TableView
from ._things.boxes import Box
from ._things.cards import Card, Rank, Suit
from ._things.fairness import Reveal, mix_player_seeds, verify_shuffle
from ._things.hands import Hand, PlayerHand
from ._things.shoe import Shoe

__version__ = "1.0.0"

__all__ = [
    "Action",
    "ActionTaken",
    "AmountError",
    "BlackjackError",
    "BlackjackWarning",
    "Box",
    "BoxView",
    "Card",
    "CardDealt",
    "CardDiscarded",
    "CardError",
    "ChartError",
    "ChipStack",
    "Choice",
    "Command",
    "DealerDrew",
    "DealerPeeked",
    "DiscardsShuffled",
    "EmptyShoeError",
    "Event",
    "Hand",
    "HandView",
    "HoleCardDealt",
    "HoleCardRevealed",
    "IllegalActionError",
    "InputError",
    "MissingExtraError",
    "MoneyEvent",
    "Outcome",
    "Phase",
    "PileView",
    "PlayerHand",
    "Rank",
    "Reason",
    "Reveal",
    "Round",
    "RoundStarted",
    "RoundView",
    "Rules",
    "RulesError",
    "SaveError",
    "Settlement",
    "SettlementError",
    "Shoe",
    "ShoeRetired",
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
    "mix_player_seeds",
    "presets",
    "settle",
    "verify_shuffle",
]

_publish(__name__, *map(globals().get, __all__))
