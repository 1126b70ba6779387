"""The rules of one game."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, final

import attrs
from typing_extensions import Unpack

from .._model.documents import Path
from .._model.errors import RulesError
from .._model.money import ZERO
from .._model.text import printable
from . import files
from .options import HoleCard, Options, SplitBy, Surrender, plain_option, read_options
from .sheet import rule_sheet


@final
@attrs.frozen(kw_only=True, init=False, repr=False)
class Rules:
    """The rules of one game: immutable, hashable and checked.

    Every option is a keyword argument, and takes the plain value that a file would hold.

    >>> Rules(decks=8, blackjack_pays="6:5", double_totals="9-11")
    Rules(decks=8, blackjack_pays='6:5', double_totals=[9, 10, 11])

    :raises RulesError: With every unknown option and bad value.
    """

    name: str = attrs.field(default="Custom", eq=False)
    """A title of up to 200 characters. It has no part in equality."""
    decks: int = 6
    """Decks in the shoe, from 1 to 12."""
    penetration: float = 0.0
    """The share of the shoe dealt before a shuffle, up to 0.9. 0 shuffles before every round."""
    max_boxes: int = 7
    """Boxes at the table, from 1 to 7."""
    hole_card: HoleCard = "peek"
    """``"peek"`` under an ace or a ten, ``"peek_ace"`` under an ace only, or ``"none"`` dealt."""
    dealer_hits_soft_17: bool = False
    """Whether the dealer draws on soft 17."""
    dealer_22_pushes: bool = False
    """Whether a dealer's 22 pushes instead of losing."""
    blackjack_pays: Fraction = Fraction(3, 2)
    """What a natural wins, as a ratio from ``"1:1"`` to ``"3:1"``."""
    insurance: bool = True
    """Whether insurance is offered against an ace."""
    even_money: bool = True
    """Whether a natural that pays 3:2 or better is offered even money against an ace."""
    surrender: Surrender = "none"
    """``"none"``, ``"late"`` (lost in full to a dealer natural) or ``"early"``."""
    surrender_vs_ace: bool = True
    """Whether surrender is allowed against an ace."""
    double_totals: Literal["any"] | tuple[int, ...] = "any"
    """``"any"`` two cards may double, or only these hard totals from 4 to 20."""
    double_after_split: bool = True
    """Whether a split hand may double."""
    split_by: SplitBy = "value"
    """Whether a pair is two cards of one ``"value"`` or of one ``"rank"``."""
    max_hands: int = 4
    """Hands in one box, from 1 (no splitting) to 8."""
    resplit_aces: bool = False
    """Whether split aces may split again."""
    hit_split_aces: bool = False
    """Whether split aces play like any split hand, instead of taking one card."""
    power_double_totals: tuple[int, ...] = ()
    """Hard totals from 4 to 20 that get a Power Double instead of a double."""
    power_double_soft: bool = False
    """Whether a soft hand may Power Double, counting its ace as 1."""
    power_double_after_split: bool = False
    """Whether a split hand may Power Double. It needs ``double_after_split`` too."""
    power_split_totals: tuple[int, ...] = ()
    """Totals from 4 to 20 on which any two cards without an ace may be split."""
    resplit_after_power_split: bool = False
    """Whether a pair may be split after a Power Split."""
    charlie: int = 0
    """The number of cards, from 5 to 10, that wins by not busting. 0 is off."""
    auto_stand_21: bool = True
    """Whether a total of 21 stands by itself."""
    money_unit: Decimal = ZERO
    """The smallest amount that can be paid. With 0 nothing is rounded."""

    _hash: int = attrs.field(default=0, init=False, eq=False)  # Caches look rules up on every deal.

    if TYPE_CHECKING:

        def __attrs_init__(self, **values: Any) -> None: ...

    def __init__(self, /, **options: Unpack[Options]) -> None:
        values, problems = read_options(options)
        if problems:
            raise RulesError(problems)
        self.__attrs_init__(**values)
        compared = attrs.astuple(self, recurse=False, filter=lambda field, _: bool(field.eq))
        object.__setattr__(self, "_hash", hash(compared))

    def __hash__(self) -> int:
        return self._hash

    def replace(self, /, **changes: Unpack[Options]) -> "Rules":
        """Return these rules with some options changed."""
        return Rules(**{**self.to_dict(), **changes})

    def describe(self) -> str:
        """Return a rule sheet for players, in plain English: the name, then one rule a line."""
        return "\n".join([printable(self.name), *(f"- {rule}" for rule in rule_sheet(self))])

    @staticmethod
    def load(path: Path) -> "Rules":
        """Read a TOML or JSON rules file.

        :raises RulesError: With the file and every problem in it.
        """
        return Rules(**files.options_from_file(path))

    @staticmethod
    def from_toml(text: str) -> "Rules":
        """Read the text of a TOML rules file."""
        return Rules(**files.options_from_toml(text))

    @staticmethod
    def from_dict(options: Mapping[str, object]) -> "Rules":
        """Read options in any spelling that a rules file may use, ``extends`` included."""
        if not isinstance(options, Mapping):
            raise RulesError([("", f"options must be a mapping, not {type(options).__name__}")])
        return Rules(**files.options_from_entries(options.items()))

    def to_toml(self) -> str:
        """Write every option as a TOML rules file."""
        return files.to_toml(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """Return every option, ready for :func:`json.dumps`."""
        return {key: plain_option(getattr(self, key)) for key in Options.__annotations__}

    def __repr__(self) -> str:
        defaults = Rules().to_dict()
        changes = (f"{k}={v!r}" for k, v in self.to_dict().items() if v != defaults[k])
        return f"Rules({', '.join(changes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a pickle still opens once there are more options.
        return Rules.from_dict, (self.to_dict(),)
