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
    """The rules of one game.

    Each option is a keyword argument, and any that you leave out has its default. The values are
    plain ones, as in a rules file, and are checked at once. Rules never change, so they can be
    shared and used as keys.

    >>> Rules(decks=8, blackjack_pays="6:5", double_totals="9-11")
    Rules(decks=8, blackjack_pays='6:5', double_totals=[9, 10, 11])

    :raises RulesError: If any option is unknown or has a bad value. The error lists them all.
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
        """Return a copy of these rules with some options changed."""
        return Rules(**{**self.to_dict(), **changes})

    def new_shoe(self, seed: Seed | None = None, *, top: Cards = ()) -> Shoe:
        """Return a newly shuffled shoe that holds the right cards for this game.

        ``seed`` and ``top`` mean what they do in :meth:`Shoe.shuffled`.
        """
        return shuffle(makeup_of(self), seed, top)

    def describe(self) -> str:
        """Return a rule sheet for players, in plain English: the name, then one rule a line."""
        lines = (f"{'  ' * (rule.code == 'pay_line')}- {rule.text}" for rule in self.rule_sheet())
        return "\n".join([printable(self.name), *lines])

    def rule_sheet(self) -> tuple[RuleText, ...]:
        """Return the lines of :meth:`describe` as data, so that a host can reword them.

        Each line has its English text, a stable code, and the facts that the text states.
        """
        return tuple(rule_sheet(self))

    def titles(self) -> dict[str, str]:
        """Map the name of each side bet and pay line to the title that the rule sheet shows.

        >>> Rules(side_bets=["over_13"]).titles()
        {'over': 'Over', 'over_13': 'Over 13'}
        """
        tables = self.bonuses, *(bet.lines for bet in self.side_bets.values())
        lines = {line.name: line_title(line.name) for table in tables for line in table}
        return lines | {name: bet_title(name) for name in self.side_bets}

    @staticmethod
    def load(path: Path) -> "Rules":
        """Read a TOML or JSON rules file.

        :raises RulesError: If the file is not valid. The error names the file and every problem.
        """
        return Rules(**files.options_from_file(path))

    @staticmethod
    def from_toml(text: str) -> "Rules":
        """Read the text of a TOML rules file."""
        return Rules(**files.options_from_toml(text))

    @staticmethod
    def from_dict(options: Mapping[str, object]) -> "Rules":
        """Make rules from a mapping, which is read as leniently as a rules file.

        So ``"yes"`` may stand for ``True``, and the key ``extends`` names a preset to start from.
        """
        if not isinstance(options, Mapping):
            raise RulesError([("", f"options must be a mapping, not {type(options).__name__}")])
        return Rules(**files.options_from_entries(options.items()))

    def to_toml(self) -> str:
        """Return the text of a TOML rules file for these rules.

        The options from ``name`` to ``money_unit`` are always written. Any other is written only
        if it differs from its default.
        """
        return toml_writer.to_toml(stored_options(self))

    def to_dict(self) -> dict[str, Any]:
        """Return every option as plain data, ready for :func:`json.dumps`."""
        return write_options(self)

    def __repr__(self) -> str:
        changes = (f"{k}={v!r}" for k, v in self.to_dict().items() if v != DEFAULTS[k])
        return f"Rules({', '.join(changes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a pickle still opens once there are more options.
        return Rules.from_dict, (stored_options(self),)
