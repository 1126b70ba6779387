"""The observation of the Gymnasium environment."""

from tests.shown import turns
from tests.shown.hands import RANKS, Hand

PHASES = ["early_surrender", "insurance", "playing", "keep_or_replace", "over", "switch"]


def observation(felt, seen_earlier):
    """`seen_earlier` holds the cards that the shoe showed in its earlier rounds."""
    rules, turn = felt.rules, turns.turn(felt)
    box, hand = last_in_turn(felt) if felt.is_over else (turn.box, turn.hand)
    shown = {
        "phase": PHASES.index(turn.phase),
        "total": hand.total,
        "soft": int(hand.is_soft),
        "upcard": felt.dealer.values[0],
        "last_card": hand.values[-1],
        "hands": len(box.hands),
        "place": [each.hand_id for each in box.hands].index(hand.hand_id),
        "stake": int(hand.stake / box.bet),
        "free": int(hand.free / box.bet),
        "hand": counts(hand.cards),
        "seen": counts(seen(felt, seen_earlier)),
        "action_mask": [int(action in (turn.actions or ["stand"])) for action in turns.ACTIONS],
    }
    if rules.hole_card == "exposed":
        shown["second_upcard"] = felt.dealer.values[1]
    if rules.bonuses:
        shown["cards"] = faces(hand.cards[:3], rows=3)
    if rules.switch:
        left, right = felt.boxes.values()
        may_switch = turn.phase in turns.OFFER_PHASES and turns.may_switch(felt, left)
        shown["box"] = box.number
        shown["pair"] = faces(left.dealt + right.dealt if may_switch else [], rows=4)
    return shown


def last_in_turn(felt):
    """A round that is over shows its last hand or, if it ended before any turn, its first."""
    boxes = list(felt.boxes.values())
    if felt.dealer.is_ace_and_ten and (felt.has_peeked or felt.rules.hole_card == "exposed"):
        return boxes[0], boxes[0].hands[0]
    return boxes[-1], boxes[-1].hands[-1]


def seen(felt, seen_earlier):
    """Return the cards that have shown and are out of the shoe."""
    in_this_round = [card for card in felt.cards_dealt if card]
    return in_this_round if felt.has_shuffled_discards else seen_earlier + in_this_round


def counts(cards):
    values = Hand(cards).values
    return [values.count(value) for value in range(1, 11)]


def faces(cards, rows):
    shown = [[RANKS.index(rank) + 1, "SHDC".index(suit) + 1] for rank, suit in cards]
    return shown + [[0, 0]] * (rows - len(cards))
