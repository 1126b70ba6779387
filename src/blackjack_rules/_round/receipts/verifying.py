"""Dealing a receipt's round again from the seeds, and saying where the two differ."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from ..._base.errors import BlackjackError
from ..._base.text import printable
from ..._rulebook.dealer import cut_card
from ..._rulebook.graph import graph_of
from ..._values import money
from ..._values.cards import cards_text
from ..._values.fairness import mix_player_seeds
from ..._values.shoe import ShoeState
from ..._values.shuffle import Order, commit
from ..bets import read_bets, read_side_bets
from ..dealing import ShoePlay
from ..save_format import write_box
from ..views import box_of
from ..wagers import Settlement, Wager
from .record import _RoundRecord
from .words import wager_name, wager_result


def differences(receipt: _RoundRecord, seed: bytes) -> Iterator[str]:
    if receipt.commitment is None:
        yield "the shoe was stacked, so the host chose every card"
    elif commit(seed) != receipt.commitment:
        yield "the seed is not the one that the host committed to: its hash is not the commitment"
    else:
        if receipt.player_seeds and mix_player_seeds(receipt.player_seeds) != receipt.player_seed:
            yield "the players' seeds are not those that were mixed into the shuffle"
        # A host may draw cards before a shoe's first round, which then burns further in.
        if not _burns_further_in(receipt) or any(_against_the_shoe(receipt, seed, is_first=True)):
            yield from map(printable, _against_the_shoe(receipt, seed, is_first=not receipt.start))


def _against_the_shoe(receipt: _RoundRecord, seed: bytes, is_first: bool) -> Iterator[str]:
    rules, graph, start = receipt.rules, graph_of(receipt.rules), receipt.start
    order = Order(graph.makeup, seed, receipt.player_seed)
    if start and start >= cut_card(graph.penetration, order.size):  # H1
        yield f"the round began at card {start + 1}, where these rules call for a new shoe"
        return
    try:
        bets = read_bets(rules, {box.number: box.bet for box in receipt.boxes})
        sides = read_side_bets(rules, bets, {box.number: box.side_bets for box in receipt.boxes})
        play = ShoePlay(rules, graph, bets, sides, ShoeState(order, start, is_used=not is_first))
        play.begin()
    except BlackjackError as error:
        yield f"the bets cannot be dealt under these rules: {error}"
        return
    problem = _play_out(play, receipt)
    yield from _cards(receipt, play)
    if problem:
        yield problem
        return
    if (recorded := len(receipt.cards_dealt)) != len(play.cards):
        yield f"the receipt has {recorded} cards, but the round takes {len(play.cards)}"
    yield from _hands(receipt, play)
    assert play.settlement
    yield from _amounts(receipt.settlement, play.settlement)


def _burns_further_in(receipt: _RoundRecord) -> bool:
    """Whether a round burns cards, as only a shoe's first does (H4), but not from the top."""
    return receipt.start > 0 and receipt.cards_dealt[:1] == (None,)


def _play_out(play: ShoePlay, receipt: _RoundRecord) -> str | None:
    """Take the receipt's actions, and return what goes wrong, if anything does."""
    for number, taken in enumerate(receipt.actions, 1):
        try:
            play.apply_again(taken)
            play.deal()
        except BlackjackError as error:
            return f"decision {number} cannot be made with the cards that the seeds give: {error}"
    if play.actions != list(receipt.actions):
        return "a decision is recorded for another hand or amount than it had"
    if receipt.is_void:
        play.void()
    if play.settlement is None:
        return f"the round is not over after the receipt's decisions: box {play.box} has one left"
    return None


def _cards(receipt: _RoundRecord, play: ShoePlay) -> Iterator[str]:
    """Compare the cards, as far as both rounds go."""
    pairs = zip(receipt.cards_dealt, play.cards, strict=False)
    for place, (recorded, dealt) in enumerate(pairs, receipt.start + 1):
        # If the play broke off, that alone has left the hole card down.
        if recorded != dealt and (dealt or play.settlement):
            yield (
                f"card {place} is {recorded or 'face down'} on the receipt, "
                f"but the seeds give {dealt or 'a card that stays face down'}"
            )


def _hands(receipt: _RoundRecord, play: ShoePlay) -> Iterator[str]:
    if [box.number for box in receipt.boxes] != list(play.bets):
        yield "the boxes are not in the order of the deal"
    for box, written in zip(receipt.boxes, receipt._document["boxes"], strict=True):
        dealt = box_of(play, box.number)
        recorded, right = (" | ".join(map(str, each.hands)) for each in (box, dealt))
        if recorded != right:
            yield f"box {box.number} has {recorded} on the receipt, but should have {right}"
        elif written != write_box(dealt) | {"owner": written["owner"]}:
            yield f"box {box.number} is not marked on the receipt as its decisions leave it"
    if receipt.dealer.cards != play.dealer_cards:
        right = cards_text(play.dealer_cards)
        yield f"the dealer has {receipt.dealer} on the receipt, but should have {right}"


def _amounts(recorded: Settlement, right: Settlement) -> Iterator[str]:
    for paid, due in zip_longest(recorded.wagers, right.wagers):
        if paid != due:
            yield f"the receipt has {_wager(paid)}, but the rules give {_wager(due)}"
    for total in ("staked", "returned", "net"):
        if (paid := getattr(recorded, total)) != (due := getattr(right, total)):
            amounts = f"{money.to_text(paid)} on the receipt, but should be {money.to_text(due)}"
            yield f"the round's total {total} is {amounts}"


def _wager(wager: Wager | None) -> str:
    return f"{wager_name(wager)} ({wager_result(wager)})" if wager else "no such wager"


def gaps(receipts: Sequence[_RoundRecord]) -> Iterator[str]:
    """Say where some rounds, in order, do not follow one another in one shoe."""
    for earlier, later in pairwise(receipts):
        if _is_same_round(earlier, later):
            continue
        end = earlier.start + len(earlier.cards_dealt)
        where = f"the round from card {later.start + 1}"
        if (later.rules, later.player_seed) != (earlier.rules, earlier.player_seed):
            yield f"{where} has other rules or players' seeds than the round before it"
        if _burns_further_in(later):
            yield f"{where} burns cards, though it is not the shoe's first"
        if later.start > end:
            yield skipped(end, later.start)
        elif later.start < end:
            yield f"{where} deals cards that the round before it had dealt"


def _is_same_round(first: _RoundRecord, second: _RoundRecord) -> bool:
    """Whether they differ only in a void. A round that is settled and then voided has two."""
    keys = first._document.keys() - {"is_void", "settlement", "checksum"}
    return all(first._document[key] == second._document.get(key) for key in keys)


def skipped(end: int, start: int) -> str:
    cards = f"card {start} is" if start == end + 1 else f"cards {end + 1} to {start} are"
    return f"{cards} in no receipt: either the host skipped them, or a receipt is missing"
