"""The subcommand that checks receipts."""

from argparse import Namespace

from .._base import documents
from .._base.errors import BlackjackError, InputError
from .._base.text import clip, printable
from .._round.envelope import LARGEST_ROUND
from .._round.receipts.receipt import Receipt, verify_together
from .output import Failed, as_json

_DIFFERS = 3  # The exit status. 1 is for an error, and 2 for a mistake in the command line.


def verify(options: Namespace) -> str | Failed:
    receipts = sorted(map(_load, options.receipts), key=lambda receipt: receipt.start)
    if len(receipts) == 1:
        differences = receipts[0].verify(options.seed)
    else:
        differences = verify_together(receipts, options.seed)
    if options.json:
        start = receipts[0].start
        text = as_json({"verified": not differences, "start": start, "differences": differences})
    else:
        # A host can give any rules any name, so the player must see what they say.
        sheet = "\n".join(f"- {printable(rule.text)}" for rule in receipts[0].rules.rule_sheet())
        parts = f"The rules on the receipt:\n{sheet}", *receipts, _verdict(receipts, differences)
        text = "\n\n".join(map(str, parts))
    return Failed(text, _DIFFERS) if differences else text


def _load(path: str) -> Receipt:
    try:
        return Receipt.from_json(documents.read_file(path, LARGEST_ROUND))
    except BlackjackError as error:
        raise InputError(f"{clip(path, 200)}: {error}") from None


def _verdict(receipts: list[Receipt], differences: tuple[str, ...]) -> str:
    if differences:
        return "\n".join(["NOT VERIFIED", *(f"- {difference}" for difference in differences)])
    lines = [
        "VERIFIED: every card and amount is what the seeds and the rules give.",
        "See for yourself that the rules, bets and decisions are those that you played, and that",
        "the commitment is the one that you were shown before you bet.",
    ]
    if receipts[0].player_seed:
        lines.append("If you gave a seed, see that it is among the players' seeds.")
    else:
        lines.append("No player gave a seed, so the host could have chosen among many shuffles.")
    if receipts[0].start:
        lines.append("To show that no earlier card was skipped, add the shoe's earlier receipts.")
    return "\n".join(lines)
