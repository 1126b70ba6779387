"""How each preset differs from the defaults."""

from .._base import checks
from .._base.errors import RulesError
from .._base.text import show
from .built_in_lines import SPANISH_BONUSES, SUPER_FUN_BONUSES
from .options import OptionArguments

PRESET_OPTIONS: dict[str, OptionArguments] = {
    "classic": {
        "name": "Classic Blackjack",
        "decks": 2,
        "max_boxes": 5,
        "double_after_split": False,
        "max_hands": 2,
        "hit_split_aces": True,
    },
    "power": {
        "name": "Power Blackjack",
        "max_boxes": 1,
        "hole_card": "none",
        "dealer_22_pushes": True,
        "even_money": False,
        "split_by": "rank",
        "max_hands": 3,
        "power_double_totals": (9, 10, 11),
        "power_double_soft": True,
        "power_split_totals": (15, 16),
        "charlie": 8,
    },
    "atlantic_city": {"name": "Atlantic City Blackjack", "decks": 8, "surrender": "late"},
    "vegas_strip": {"name": "Vegas Strip Blackjack", "decks": 4},
    "european": {
        "name": "European Blackjack",
        "hole_card": "none",
        "double_totals": (9, 10, 11),
        "max_hands": 2,
    },
    "power_las_vegas": {
        "name": "Power Blackjack (Las Vegas)",
        "dealer_hits_soft_17": True,
        "dealer_22_pushes": True,
        "power_double_totals": (10, 11),
        "power_split_totals": (15, 16),
    },
    "spanish_21": {
        "name": "Spanish 21",
        "removed_ranks": ["T"],
        "twenty_one_wins": True,
        "surrender": "late",
        "resplit_aces": True,
        "hit_split_aces": True,
        "double_any_cards": True,
        "double_rescue": True,
        "bonuses": SPANISH_BONUSES,
    },
    "free_bet": {
        "name": "Free Bet Blackjack",
        "dealer_hits_soft_17": True,
        "dealer_22_pushes": True,
        "resplit_aces": True,
        "free_double_totals": (9, 10, 11),
        "free_splits": "except_tens",
    },
    "double_exposure": {
        "name": "Double Exposure",
        "decks": 8,
        "hole_card": "exposed",
        "dealer_wins_ties": True,
        "blackjack_always_wins": True,
        "blackjack_pays": "1:1",
        "double_totals": (9, 10, 11),
        "double_soft": True,
        "max_hands": 2,
    },
    "switch": {
        "name": "Blackjack Switch",
        "switch": True,
        "max_boxes": 6,
        "dealer_hits_soft_17": True,
        "dealer_22_pushes": True,
        "blackjack_pays": "1:1",
    },
    "super_fun_21": {
        "name": "Super Fun 21",
        "decks": 1,
        "max_boxes": 5,
        "dealer_hits_soft_17": True,
        "blackjack_always_wins": True,
        "blackjack_pays": "1:1",
        "surrender": "late",
        "surrender_any_cards": True,
        "resplit_aces": True,
        "hit_split_aces": True,
        "double_any_cards": True,
        "double_rescue": True,
        "bonuses": SUPER_FUN_BONUSES,
    },
    "sutton_barto": {
        "name": "Sutton and Barto Blackjack",
        "infinite_deck": True,
        "max_boxes": 1,
        "hole_card": "none",
        "blackjack_pays": "1:1",
        "insurance": False,
        "even_money": False,
        "double_totals": (),
        "max_hands": 1,
        "auto_stand_21": False,
        "natural_ties_21": True,
    },
}


def to_key(text: str) -> str:
    """Spell a key, a preset's name or a choice the one way that the library does."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def find_preset(name: object, place: str = "") -> str:
    """Return the key of the preset with this short or full name."""
    key = to_key(name) if isinstance(name, str) else ""
    for preset, options in PRESET_OPTIONS.items():
        if key in (preset, to_key(options["name"])):
            return preset
    hint = checks.did_you_mean(key, PRESET_OPTIONS)
    cause = f"unknown preset {show(name)}{hint}: the presets are {', '.join(PRESET_OPTIONS)}"
    raise RulesError([(place, cause)])
