"""The reasons that a call can be refused."""

from enum import StrEnum


class Reason(StrEnum):
    """A stable code for why a round or a table refused a call."""

    text: str
    """The reason in English. Translate by the code, since this wording may change."""

    def __new__(cls, code: str, text: str = "") -> "Reason":
        member = str.__new__(cls, code)
        member._value_ = code
        member.text = text
        return member

    UNKNOWN_ACTION = "unknown_action", "there is no such action"
    ROUND_OVER = "round_over", "the round is over"
    OTHER_BOX = "other_box", "it is another box's turn"
    OFFER_PENDING = "offer_pending", "the offer must be answered first"
    CARD_PENDING = "card_pending", "the Power Double card must be kept or replaced first"
    NOT_OFFERED = "not_offered", "it is not on offer now"
    NOT_IN_RULES = "not_in_rules", "these rules do not have it"
    NOT_TWO_CARDS = "not_two_cards", "the hand has more than two cards"
    AFTER_SPLIT = "after_split", "it is not allowed after a split"
    AFTER_POWER_SPLIT = "after_power_split", "it is not allowed after a Power Split"
    WRONG_TOTAL = "wrong_total", "it is not allowed on this total"
    SOFT_HAND = "soft_hand", "it is not allowed on a soft hand"
    POWER_DOUBLE_INSTEAD = "power_double_instead", "this hand has a Power Double instead"
    NOT_A_PAIR = "not_a_pair", "the cards are not a pair"
    MAX_HANDS = "max_hands", "the box has as many hands as the rules allow"
    SPLIT_ACES = "split_aces", "it is not allowed on split aces"
    AGAINST_ACE = "against_ace", "it is not allowed against an ace"
    LOW_BALANCE = "low_balance", "the balance does not cover it"
    NO_ROUND = "no_round", "no round has been dealt"
    ROUND_IN_PLAY = "round_in_play", "a round is in play"
    ALREADY_VOID = "already_void", "the round is already void"
    NO_BET = "no_bet", "there is no bet"
    NO_LAST_BETS = "no_last_bets", "there are no earlier bets to repeat"
    BELOW_MINIMUM = "below_minimum", "a bet is below the minimum"
    ABOVE_MAXIMUM = "above_maximum", "a bet would be above the maximum"
    SHOE_IN_USE = "shoe_in_use", "the shoe is not a newly shuffled one"
    AFTER_DOUBLE = "after_double", "it is not allowed after a double"
    MAX_DOUBLES = "max_doubles", "the hand has doubled as often as the rules allow"
    NOT_FOR_LESS = "not_for_less", "it cannot be done for less"
    ABOVE_FULL_AMOUNT = "above_full_amount", "the amount is above the full one"
    UNEQUAL_BETS = "unequal_bets", "both boxes of a pair need the same bet"
    NO_PARTNER = "no_partner", "the box has no partner to switch with"
    UNKNOWN_SIDE_BET = "unknown_side_bet", "these rules have no such side bet"
    UNKNOWN_BOX = "unknown_box", "there is no such box"
    UNKNOWN_CHIP = "unknown_chip", "the table has no such chip"
    NOT_AN_AMOUNT = "not_an_amount", "it is not an amount that can be used"
    NOT_A_MULTIPLE = "not_a_multiple", "the amount is not a multiple of the money unit"
    NOT_A_CARD = "not_a_card", "it is not a card"
    NOT_IN_SHOE = "not_in_shoe", "the shoe cannot hold that card"
    BAD_TEXT = "bad_text", "the text is too long, or is not text"
    BAD_INPUT = "bad_input", "an argument has the wrong type or value"
    STALE_STEP = "stale_step", "the game has moved on"
    EMPTY_SHOE = "empty_shoe", "the shoe has run out of cards"
    TOO_EARLY = "too_early", "it is not known yet"
    STILL_DEALING = "still_dealing", "the dealer has to deal or peek first"
    NOT_AWAITED = "not_awaited", "the round is not waiting for that"
    CONTRADICTS_PEEK = "contradicts_peek", "the hole card does not agree with the peek"
    CHANGES_LATER_PLAY = "changes_later_play", "it would change what came after it"
    NOT_SEATED = "not_seated", "the player is not at the table"
    ALREADY_SEATED = "already_seated", "the player is already at the table"
    NOT_WAITING = "not_waiting", "the table is not waiting for this player"
    BOX_TAKEN = "box_taken", "the box is another player's"
    TABLE_FULL = "table_full", "there is no room at the table"
    TOO_MANY_BOXES = "too_many_boxes", "the player has as many boxes as the table allows"
    NO_CASHIER = "no_cashier", "this table holds no money"
