"""The rules of one game."""

from collections.abc import Mapping
from typing import Any, Never, final

from typing_extensions import Unpack

from .._base.documents import Path
from .._base.errors import RulesError
from .._base.text import printable
from .._values.cards import Cards
from .._values.shoe import Shoe, shuffle
from .._values.shuffle import Seed
from . import files, toml_writer
from .options import (
    DEFAULTS,
    OptionArguments,
    Options,
    makeup_of,
    read_options,
    stored_options,
    write_options,
)
from .rule_sheet import RuleText, rule_sheet
from .titles import bet_title, line_title


@final
class Rules(Options):
    """The rules of one game: immutable, hashable and checked.

    Every option is a keyword argument, and takes the plain value that a file would hold.

    >>> Rules(decks=8, blackjack_pays="6:5", double_totals="9-11")
    Rules(decks=8, blackjack_pays='6:5', double_totals=[9, 10, 11])

    :raises RulesError: With every unknown option and bad value.
    """

    _hash: int  # Caches look rules up on every deal.

    def __init__(self, /, *unnamed: Never, **options: Unpack[OptionArguments]) -> None:
        if unnamed:
            raise RulesError([("", "name each option, as in Rules(decks=6), or use presets.get")])
        values, problems = read_options(options)
        if problems:
            raise RulesError(problems)
        super().__init__(**values)
        object.__setattr__(self, "_hash", super().__hash__())

    def __hash__(self) -> int:
        return self._hash

    def replace(self, /, **changes: Unpack[OptionArguments]) -> "Rules":
        """Return these rules with some options changed."""
        return Rules(**{**self.to_dict(), **changes})

    def new_shoe(self, seed: Seed | None = None, *, top: Cards = ()) -> Shoe:
        """Shuffle a shoe of this game's decks. The arguments are those of :meth:`Shoe.shuffled`."""
        return shuffle(makeup_of(self), seed, top)

    def describe(self) -> str:
        """Return a rule sheet for players, in plain English: the name, then one rule a line."""
        lines = (f"{'  ' * (rule.code == 'pay_line')}- {rule.text}" for rule in self.rule_sheet())
        return "\n".join([printable(self.name), *lines])

    def rule_sheet(self) -> tuple[RuleText, ...]:
        """Return the rules of :meth:`describe`, each with a code and facts to translate it by."""
        return tuple(rule_sheet(self))

    def titles(self) -> dict[str, str]:
        """Return what the rule sheet calls each side bet and each pay line, by its name.

        >>> Rules(side_bets=["over_13"]).titles()
        {'over': 'Over', 'over_13': 'Over 13'}
        """
        tables = self.bonuses, *(bet.lines for bet in self.side_bets.values())
        lines = {line.name: line_title(line.name) for table in tables for line in table}
        return lines | {name: bet_title(name) for name in self.side_bets}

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
        """Write a TOML rules file. The options of other games appear only where they are on."""
        return toml_writer.to_toml(stored_options(self))

    def to_dict(self) -> dict[str, Any]:
        """Return every option, ready for :func:`json.dumps`."""
        return write_options(self)

    def __repr__(self) -> str:
        changes = (f"{k}={v!r}" for k, v in self.to_dict().items() if v != DEFAULTS[k])
        return f"Rules({', '.join(changes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a pickle still opens once there are more options.
        return Rules.from_dict, (stored_options(self),)
