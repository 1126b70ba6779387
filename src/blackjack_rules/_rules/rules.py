"""The rules of one game."""

from collections.abc import Mapping
from typing import Any, final

from typing_extensions import Unpack

from .._base.documents import Path
from .._base.errors import RulesError
from .._base.text import printable
from . import files
from .description import rule_sheet
from .option_values import plain
from .options import DEFAULTS, READERS, OptionArguments, Options, read_options


@final
class Rules(Options):
    """The rules of one game: immutable, hashable and checked.

    Every option is a keyword argument, and takes the plain value that a file would hold.

    >>> Rules(decks=8, blackjack_pays="6:5", double_totals="9-11")
    Rules(decks=8, blackjack_pays='6:5', double_totals=[9, 10, 11])

    :raises RulesError: With every unknown option and bad value.
    """

    _hash: int  # Caches look rules up on every deal.

    def __init__(self, /, **options: Unpack[OptionArguments]) -> None:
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
        return {key: plain(getattr(self, key)) for key in READERS}

    def __repr__(self) -> str:
        changes = (f"{k}={v!r}" for k, v in self.to_dict().items() if v != DEFAULTS[k])
        return f"Rules({', '.join(changes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a pickle still opens once there are more options.
        return Rules.from_dict, (self.to_dict(),)
