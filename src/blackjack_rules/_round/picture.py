"""A picture of a round: the dealer, the boxes, and a line that says how things stand.

It is drawn from the dict that a client is sent, so it can show nothing that a view does not hold.
"""

from collections.abc import Sequence
from decimal import Decimal

from .._base.text import clip
from .._display.card_pictures import fan, fan_with_card_aside
from .._display.drawing import (
    CHALK,
    GOLD,
    INK,
    RED,
    WHITE,
    Piece,
    backed,
    badge,
    column,
    on_felt,
    padded,
    row,
    rows,
    svg,
    text,
)
from .._options.titles import bet_title, in_words, line_title
from .._values.hands import Hand
from .._values.money import to_text
from ..wire import BoxViewDict, HandViewDict, RoundViewDict, WagerDict
from .players import Player, names_by_box

_LEAST_WIDTH, _WIDEST_ACTIONS = 280, 340
_LONGEST_NAME = 24
_BOX_FELT, _GAIN, _LOSS = "#125a3f", "#a6f0b8", "#ffc2b8"

_CHIP = Piece(
    16,
    17,
    f'<circle cx="8" cy="8" r="8" fill="{RED}"/>'
    f'<circle cx="8" cy="8" r="6.5" fill="none" stroke="{WHITE}" stroke-width="3" '
    'stroke-dasharray="2.8 4" stroke-linecap="butt"/>',
    "stake",
)


def round_svg(view: RoundViewDict, players: Sequence[Player] = ()) -> str:
    names = names_by_box(players)
    boxes = rows([_box(box, view, names.get(box["number"])) for box in view["boxes"]], 10)
    state = _players(players) if players and not view["is_void"] else _state(view)
    return svg(on_felt(column([_dealer(view), boxes, state], 12), _LEAST_WIDTH))


def _dealer(view: RoundViewDict) -> Piece:
    hand = Hand(view["dealer"]["cards"])
    pieces = [text("Dealer"), fan(_labels(hand), face_down=view["hole_card_down"])]
    if hand.cards:
        call = _call(view["dealer_has_natural"], hand.is_bust)
        pieces.append(_total(hand, "Push" if view["dealer_has_push_22"] else call))
    return column(pieces, 6)


def _box(box: BoxViewDict, view: RoundViewDict, owner: str | None) -> Piece:
    pieces = []
    if len(view["boxes"]) > 1 or box["number"]:
        pieces.append(padded(text(f"Box {box['number']}"), 0, 2))
    if owner is not None:
        pieces.append(padded(_players_name(owner), 8, 0))
    pieces.append(rows([_hand(hand, box, view) for hand in box["hands"]], 2))
    done = {
        "Power Split": box["power_split"],
        "Switched": box["switched"],
        "Even money": box["even_money"] and not view["is_over"],
    }
    notes = [text(words) for words, is_so in done.items() if is_so]
    if Decimal(box["insurance"]):
        notes.append(_other_wager("Insurance", box["insurance"], box["insurance_result"]))
    for bet in box["side_bets"]:
        notes.append(_other_wager(bet_title(bet["name"]), bet["stake"], bet["result"]))
    if notes:
        pieces.append(padded(column(notes, 8), 8, 4))
    return backed(padded(column(pieces, 2), 4, 4), _BOX_FELT, 12)


def _hand(shown: HandViewDict, box: BoxViewDict, view: RoundViewDict) -> Piece:
    hand, result = Hand(shown["cards"]), shown["result"]
    card_waits = shown["is_active"] and view["phase"] == "keep_or_replace"
    pieces = [fan_with_card_aside(_labels(hand)) if card_waits else fan(_labels(hand))]
    if hand.cards:
        call = _call(box["is_natural"], hand.is_bust and not card_waits)
        is_in_result = result is not None and result["outcome"] == call.lower()
        pieces.append(_total(hand, "" if is_in_result else call, is_active=shown["is_active"]))
    pieces.append(_stake(shown["stake"], shown["free"]))
    pieces += [text(words) for words in _done_to(shown)]
    if result:
        pieces.append(_result(result))
    drawn = padded(column(pieces, 6), 10, 9)
    if shown["is_active"]:
        return backed(drawn, "none", 9, GOLD)._replace(words=f"to play: {drawn.words};")
    return drawn._replace(words=f"hand: {drawn.words};")


def _labels(hand: Hand) -> list[str]:
    return [card.label for card in hand.cards]


def _call(is_natural: bool, is_bust: bool) -> str:
    """Return what a dealer would call out besides the total, if anything."""
    return "Blackjack" if is_natural else "Bust" if is_bust else ""


def _total(hand: Hand, call: str, *, is_active: bool = False) -> Piece:
    words = f"{hand.label} · {call}" if call else hand.label
    drawn = badge(words, INK, GOLD) if is_active else badge(words)
    return drawn._replace(words=f"total {words}")


def _stake(stake: str, free: str = "0") -> Piece:
    amounts = [stake] if Decimal(stake) else []
    if Decimal(free):
        amounts.append(f"{free} free")
    return row([_CHIP, text(" + ".join(amounts), WHITE)], 4)


def _done_to(hand: HandViewDict) -> list[str]:
    """Say what the player did to a hand, where neither its cards nor its result show it."""
    done = {
        "Doubled": hand["doubles"] == 1,
        f"Doubled {hand['doubles']} times": hand["doubles"] > 1,
        "Surrendered": hand["surrendered"] and not hand["result"],
        "Rescued": hand["rescued"] and not hand["result"],
    }
    return [words for words, is_so in done.items() if is_so]


def _other_wager(name: str, stake: str, result: WagerDict | None) -> Piece:
    """Draw insurance or a side bet."""
    placed = row([text(name), _stake(stake)], 6)
    return column([placed, _result(result)], 1) if result else placed


def _result(wager: WagerDict) -> Piece:
    outcome, net = _name(wager["outcome"]), wager["net"]
    words = f"{outcome} {_signed(net)}" if Decimal(net) else outcome
    result = text(words, _colour(net), bold=True)
    line = wager["line"]
    return column([result, text(line_title(line), size=12)], 1) if line else result


def _state(view: RoundViewDict) -> Piece:
    """Say how the round ended, or what it is waiting for."""
    if view["is_void"]:
        return text("Void: stakes returned", WHITE, 15, bold=True)
    if settlement := view["settlement"]:
        net = settlement["net"]
        return text(f"Net {_signed(net)}", _colour(net), 15, bold=True)
    if view["legal_actions"]:
        actions = [badge(_name(action), GOLD) for action in view["legal_actions"]]
        words = "may " + ", ".join(action.words for action in actions)
        return rows(actions, 5, _WIDEST_ACTIONS)._replace(words=words)
    return text("Dealing" if view["phase"] == "dealing" else "Waiting", CHALK, 15)


def _players(players: Sequence[Player]) -> Piece:
    """Say what each player won, or whom the round is waiting for."""
    nets = [_net_of(player.name, player.net) for player in players if player.net is not None]
    if nets:
        return column(nets, 2)
    awaited = [_players_name(player.name) for player in players if player.has_a_decision]
    return column([text("Waiting for", CHALK, 15), *awaited], 2)


def _net_of(name: str, net: Decimal) -> Piece:
    amount = to_text(net)
    return row([_players_name(name), text(_signed(amount), _colour(amount), 15, bold=True)], 8)


def _players_name(name: str) -> Piece:
    """A name is a piece of its own, so that one which needs a font takes no amount with it."""
    return text(clip(name, _LONGEST_NAME), WHITE, 15)


def _name(code: str) -> str:
    words = in_words(code)
    return words[0].upper() + words[1:]


def _signed(amount: str) -> str:
    return f"+{amount}" if Decimal(amount) > 0 else amount


def _colour(net: str) -> str:
    return _GAIN if Decimal(net) > 0 else _LOSS if Decimal(net) < 0 else WHITE
