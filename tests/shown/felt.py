"""The cards and money of a round, as someone who watched its events would lay them out."""

from dataclasses import dataclass, field
from decimal import Decimal

from tests.shown import turns
from tests.shown.hands import Hand

ZERO = Decimal(0)


@dataclass
class PlayerHand(Hand):
    hand_id: int = 0
    stake: Decimal = ZERO
    free: Decimal = ZERO
    actions: list = field(default_factory=list)
    doubles: list = field(default_factory=list)  # What each added, whoever paid for it.
    last_double_was_free: bool = False
    doubled_for_less: bool = False
    from_power_split: bool = False
    is_owed_a_card: bool = False

    @property
    def riding(self):
        return self.stake + self.free


@dataclass
class Box:
    number: int
    bet: Decimal
    hands: list = field(default_factory=lambda: [PlayerHand()])
    dealt: list = field(default_factory=list)  # Its first two cards, before any switch or split.
    insurance: Decimal = ZERO
    side_bets: dict = field(default_factory=dict)
    paid_side_bets: set = field(default_factory=set)
    answered: set = field(default_factory=set)  # The phases in which it has made a decision.
    switched: bool = False

    @property
    def has_split(self):
        return len(self.hands) > 1

    @property
    def is_natural(self):
        return self.hands[0].is_ace_and_ten and not self.has_split and not self.switched

    def took(self, action):
        return any(action in hand.actions for hand in self.hands)


class Felt:
    """One round. Each kind of event has a method of its name, so a new kind fails until it has."""

    def __init__(self, rules, events=()):
        self.rules = rules
        self.events = []
        self.boxes = {}
        self.dealer = Hand()
        self.cards_dealt = []
        self.hole_place = None  # Among the cards dealt, while the hole card is face down.
        self.step = 0
        self.is_over = self.is_void = self.has_peeked = self.has_shuffled_discards = False
        # No event holds the answer to a live table's peek, so whoever gives it sets this.
        self.is_natural_announced = False
        for event in events:
            self.see(event)

    def see(self, event):
        getattr(self, event["type"])(event)
        labels = {"step": self.step, "index": len(self.events)}
        if "hand" in event:
            labels["hand_id"] = None if event["hand"] is None else self.hand_of(event).hand_id
        self.events.append(event | labels)

    def hand_of(self, event):
        return self.boxes[event["box"]].hands[event["hand"]]

    # The shoe and the dealer

    def round_started(self, event):
        assert not self.events

    def shoe_retired(self, event):
        assert self.is_over

    def cards_burned(self, event):
        self.cards_dealt += [None] * event["count"]

    def discards_shuffled(self, event):
        self.has_shuffled_discards = True

    def dealer_drew(self, event):
        self.dealer.cards.append(event["card"])
        self.cards_dealt.append(event["card"])

    def hole_card_dealt(self, event):
        self.hole_place = len(self.cards_dealt)
        self.cards_dealt.append(None)

    def dealer_peeked(self, event):
        self.has_peeked = True

    def hole_card_revealed(self, event):
        self.dealer.cards.append(event["card"])
        self.cards_dealt[self.hole_place] = event["card"]
        self.hole_place = None

    # The players

    def card_dealt(self, event):
        box, hand = self.boxes[event["box"]], self.hand_of(event)
        hand.cards.append(event["card"])
        hand.is_owed_a_card = False
        self.cards_dealt.append(event["card"])
        if len(box.dealt) < 2:
            box.dealt.append(event["card"])

    def card_discarded(self, event):
        assert self.hand_of(event).cards.pop() == event["card"]

    def action_taken(self, event):
        box, hand, action = self.boxes[event["box"]], self.hand_of(event), event["action"]
        turn = turns.turn(self)
        assert turn.hand is hand, f"{event} is out of turn"
        assert action in turn.actions, f"{event} is not one of {turn.actions}"
        self.step += 1
        box.answered.add(turn.phase)
        hand.actions.append(action)
        hand.is_owed_a_card = action in ("hit", "double", "power_double", "replace")
        if action in ("double", "power_double"):
            hand.doubles.append(Decimal(event["for_less"] or hand.riding))
            hand.doubled_for_less |= event["for_less"] is not None
            hand.last_double_was_free = False
        elif action in ("split", "power_split"):
            new = PlayerHand([hand.cards.pop()], hand_id=len(box.hands))
            new.from_power_split = action == "power_split"
            box.hands.insert(event["hand"] + 1, new)
        elif action == "switch":
            partner = self.boxes[box.number + 1]
            left, right = hand.cards, partner.hands[0].cards
            left[1], right[1] = right[1], left[1]
            box.switched = partner.switched = True

    # Money

    def stake_placed(self, event):
        stake = -Decimal(event["amount"])
        box = self.boxes.setdefault(event["box"], Box(event["box"], bet=stake))
        if event["kind"] == "hand":
            self.hand_of(event).stake += stake
        elif event["kind"] == "insurance":
            box.insurance = stake
        else:
            box.side_bets[event["name"]] = stake

    def free_amount_added(self, event):
        hand = self.hand_of(event)
        hand.free += Decimal(event["free"])
        hand.last_double_was_free = bool(hand.doubles)

    def wager_settled(self, event):
        if event["kind"] == "side_bet":
            self.boxes[event["box"]].paid_side_bets.add(event["name"])
        else:
            self.is_over = True

    def wager_voided(self, event):
        if not self.is_void:
            self.step += 1
        self.is_over = self.is_void = True
