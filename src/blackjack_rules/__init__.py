"""Blackjack rules: cards, shoes, rounds, tables and exact settlement."""

from . import presets
from ._model.actions import Action, Reason
from ._model.boxes import Box
from ._model.cards import Card, Rank, Suit
from ._model.errors import (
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
from ._model.fairness import Reveal, mix_player_seeds, verify_shuffle
from ._model.hands import Hand, PlayerHand
from ._model.shoe import Shoe
from ._play.engine import Phase
from ._play.events import (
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
from ._play.round import Round
from ._play.settle import settle
from ._play.settlement import Outcome, Settlement, Wager, WagerKind
from ._play.views import BoxView, Choice, HandView, RoundView
from ._rules.rules import Rules
from ._table.piles import ChipStack
from ._table.table import Table
from ._table.views import Command, PileView, TableView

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
