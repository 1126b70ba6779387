"""The types of the dicts that ``to_dict()`` returns, for type checkers and web frameworks.

Each has the fields of the class that it is named after. Cards, amounts and codes are text.
"""

from typing import NotRequired

from typing_extensions import TypedDict

__all__ = [
    "BoxViewDict",
    "ChipStackDict",
    "ChoiceDict",
    "EventDict",
    "HandDict",
    "HandViewDict",
    "PileViewDict",
    "RevealDict",
    "RoundViewDict",
    "SettlementDict",
    "SharedTableViewDict",
    "SideBetViewDict",
    "SidePileViewDict",
    "TableViewDict",
    "WagerDict",
]


class WagerDict(TypedDict):
    """One stake and what became of it."""

    box: int
    hand: int | None
    kind: str
    outcome: str
    stake: str
    returned: str
    net: str
    free: str
    name: str | None
    line: str | None


class SettlementDict(TypedDict):
    """What a round pays."""

    wagers: list[WagerDict]
    staked: str
    returned: str
    net: str


class ChoiceDict(TypedDict):
    """An action that a box may take, and its price."""

    action: str
    cost: str
    free: str
    can_be_less: bool


class HandDict(TypedDict):
    """Some cards and their total."""

    cards: list[str]
    total: int
    hard_total: int
    is_soft: bool
    is_bust: bool
    label: str


class HandViewDict(HandDict):
    """A player's hand, with its stake and its place in the round."""

    doubled: bool
    surrendered: bool
    doubles: int
    doubled_for: list[str]
    rescued: bool
    from_power_split: bool
    stake: str
    is_active: bool
    result: WagerDict | None
    free: str
    hand_id: int


class SideBetViewDict(TypedDict):
    """A side bet in play."""

    name: str
    stake: str
    result: WagerDict | None


class BoxViewDict(TypedDict):
    """A box in play."""

    number: int
    bet: str
    hands: list[HandViewDict]
    is_natural: bool
    power_split: bool
    even_money: bool
    insurance: str
    insurance_result: WagerDict | None
    offer: ChoiceDict | None
    switched: bool
    side_bets: list[SideBetViewDict]


class RoundViewDict(TypedDict):
    """All that a player may see of a round."""

    step: int
    phase: str
    is_over: bool
    is_void: bool
    boxes: list[BoxViewDict]
    dealer: HandDict
    dealer_has_natural: bool
    hole_card_down: bool
    legal_actions: list[str]
    choices: list[ChoiceDict]
    default_action: str | None
    cards_dealt: list[str | None]
    settlement: SettlementDict | None
    discards_shuffled: bool
    dealer_has_push_22: bool


class EventDict(TypedDict):
    """Something that happened in a round. ``type`` says which of the other keys it has."""

    type: str
    step: int
    index: int
    new_shoe: NotRequired[bool]
    count: NotRequired[int]
    box: NotRequired[int]
    hand: NotRequired[int | None]
    hand_id: NotRequired[int | None]
    card: NotRequired[str]
    action: NotRequired[str]
    for_less: NotRequired[str | None]
    kind: NotRequired[str]
    amount: NotRequired[str]
    free: NotRequired[str]
    name: NotRequired[str | None]
    player: NotRequired[str | None]
    outcome: NotRequired[str]
    line: NotRequired[str | None]


class RevealDict(TypedDict):
    """The seeds of a retired shoe."""

    commitment: str
    seed: str
    player_seed: str
    decks: int
    removed_ranks: NotRequired[list[str]]
    infinite_deck: NotRequired[bool]


class ChipStackDict(TypedDict):
    """Chips of one value that lie together in a pile."""

    value: str
    count: int


class PileViewDict(TypedDict):
    """The chips on one box before the deal. An empty box has an empty pile."""

    box: int
    amount: str
    stacks: list[ChipStackDict]
    can_add_chip: bool
    can_remove_chip: bool


class SidePileViewDict(PileViewDict):
    """The chips on one side bet of one box."""

    name: str
    min_bet: str | None
    max_bet: str | None


class TableViewDict(TypedDict):
    """All that a player may see of a table."""

    step: int
    balance: str
    free_balance: str
    min_bet: str | None
    max_bet: str | None
    chips: list[str]
    selected_chip: str
    piles: list[PileViewDict]
    available: list[str]
    in_play: bool
    round: RoundViewDict | None
    commitment: str | None
    player_seed: str
    last_reveal: RevealDict | None
    side_piles: list[SidePileViewDict]
    unaffordable: list[ChoiceDict]


class SharedTableViewDict(TableViewDict):
    """All that one player may see of a shared table."""

    player: str | None
    owners: list[str | None]
    waiting_for: list[str]
    player_seeds: list[str]
    net: str | None
