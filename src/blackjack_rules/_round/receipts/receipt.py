"""A finished round as a player may keep it and check it."""

import json
from collections.abc import Iterable
from typing import Any, Never, final

import attrs

from ..._base import checks
from ..._base.errors import BlackjackError, InputError, SaveError
from ..._base.records import built
from ..._base.text import printable
from ..._values import money
from ..._values.fairness import Reveal
from ..._values.shuffle import Seed, to_seed
from .. import envelope
from ..json_fields import Fields, require
from . import record, verifying, words
from .record import _RoundRecord


@final
@attrs.frozen(init=False, slots=False, repr=False, eq=False)
class Receipt(_RoundRecord):
    """All that a player needs to check one round, its payouts included. It holds no secret.

    Hand :meth:`to_json` to a player as soon as the round ends. Once the shoe's seed is revealed,
    :meth:`verify` deals the round again and compares. Printing a receipt tells the round.

    >>> from blackjack_rules import Round, presets
    >>> game = Round.deal(presets.POWER, bets=[10])
    >>> while game.default_action:
    ...     game = game.apply(game.default_action)
    >>> Receipt.from_json(game.receipt().to_json()).verify(game.reveal().seed)
    ()
    """

    def __init__(self, *arguments: Never, **options: Never) -> None:
        raise InputError("take a Receipt from game.receipt(), or Receipt.from_json(text)")

    def verify(self, seed: Seed | Reveal) -> tuple[str, ...]:
        """Deal the round again from the seeds, and return each difference in plain words.

        An empty tuple means that every card and amount is right. The player should also see that
        the rules, bets and decisions are those that they played, that :attr:`commitment` is the one
        shown before they bet, and that their own seed is there. One receipt cannot show that no
        card was skipped before its round: see :meth:`verify_shoe`.

        :param seed: The host's seed, which is revealed once the shoe is retired, or its
            :class:`Reveal`.
        """
        found = list(verifying.differences(self, _read_seed(seed)))
        if not envelope.is_intact(self._document):
            found.append("the receipt has been changed since it was made: its checksum is wrong")
        return tuple(found)

    @staticmethod
    def verify_shoe(receipts: Iterable["Receipt"], seed: Seed | Reveal) -> tuple[str, ...]:
        """Verify the receipts of one shoe, and that the host skipped no card up to the last.

        :param receipts: A receipt for each round from the shoe's first, in any order. They need not
            go on to the shoe's end. Each difference names its round by where it began.
        :param seed: The host's seed, as for :meth:`verify`.
        """
        given = [
            checks.instance(r, Receipt, "a receipt") for r in checks.items(receipts, "receipts")
        ]
        require(given, "there are no receipts to check")
        start = min(receipt.start for receipt in given)
        return *verify_together(given, seed), *([verifying.skipped(0, start)] if start else [])

    def to_json(self) -> str:
        """Return the receipt as text for :meth:`from_json`. It is safe to send to any player."""
        return json.dumps(self._document, separators=(",", ":"))

    @staticmethod
    def from_json(text: str | bytes) -> "Receipt":
        """Read the text that :meth:`to_json` returned. It is not trusted until it is verified.

        :raises SaveError: If the text is not a receipt, is too large, or is from a newer release.
        """
        document = envelope.parse(record.FORMAT, text, envelope.LARGEST_ROUND, "receipt")
        try:
            return built(Receipt, record.read(Fields(document, "a receipt")))
        except BlackjackError as error:
            raise SaveError(f"the receipt is damaged: {error}") from None

    def __eq__(self, other: object) -> bool:
        return self._document == other._document if isinstance(other, Receipt) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.commitment, self.start, self.cards_dealt))

    def __str__(self) -> str:
        return "\n".join(map(printable, words.lines(self)))

    def __repr__(self) -> str:
        net = "void" if self.is_void else f"net {money.to_text(self.settlement.net)}"
        return f"<Receipt: {printable(self.rules.name)}, from card {self.start + 1}; {net}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Receipt.from_json, (self.to_json(),)


def verify_together(receipts: Iterable[Receipt], seed: Seed | Reveal) -> tuple[str, ...]:
    """Verify some receipts of one shoe, and that no card was skipped between them."""
    in_order = sorted(dict.fromkeys(receipts), key=lambda receipt: receipt.start)
    found = [
        f"the round from card {receipt.start + 1}: {difference}"
        for receipt in in_order
        for difference in receipt.verify(seed)
    ]
    return *found, *verifying.gaps(in_order)


def _read_seed(seed: Seed | Reveal) -> bytes:
    require(seed is not None, "verify needs the host's seed, from the reveal of the shoe")
    seed = seed.seed if isinstance(seed, Reveal) else seed
    return to_seed(seed.strip() if isinstance(seed, str) else seed)
