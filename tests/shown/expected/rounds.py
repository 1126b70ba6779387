"""The view of a round."""

from tests.shown import payouts, turns


def round_view(felt):
    turn, wagers = turns.turn(felt), payouts.wagers(felt)
    choices = [turns.choice(felt.rules, turn.box, turn.hand, action) for action in turn.actions]
    boxes = [box_view(felt, box, turn, wagers) for box in felt.boxes.values()]
    return {
        "step": felt.step,
        "phase": turn.phase,
        "is_over": felt.is_over,
        "is_void": felt.is_void,
        "boxes": boxes,
        "dealer": hand_fields(felt.dealer),
        "dealer_has_natural": felt.dealer.is_ace_and_ten,
        "hole_card_down": felt.hole_place is not None,
        "cards_dealt": felt.cards_dealt,
        "settlement": settlement(wagers) if felt.is_over else None,
        "discards_shuffled": felt.has_shuffled_discards,
        "dealer_has_push_22": felt.dealer.total == 22 and felt.rules.dealer_22_pushes,
        **choice_fields(choices),
        **active_fields(boxes),
    }


def choice_fields(choices):
    legal = [choice["action"] for choice in choices]
    stake_nothing = [action for action in legal if action in ("decline", "keep", "stand")]
    return {
        "legal_actions": legal,
        "choices": choices,
        "default_action": stake_nothing[0] if stake_nothing else None,
    }


def active_fields(boxes):
    for box in boxes:
        for hand in box["hands"]:
            if hand["is_active"]:
                return {"active_box": box, "active_hand": hand}
    return {"active_box": None, "active_hand": None}


def box_view(felt, box, turn, wagers):
    offer = turns.offer(felt, box, turn.phase)
    return {
        "number": box.number,
        "bet": box.bet,
        "hands": [
            hand_view(hand, turn, result(wagers, box, "hand", place=place))
            for place, hand in enumerate(box.hands)
        ],
        "is_natural": box.is_natural,
        "power_split": box.took("power_split"),
        "even_money": box.took("even_money"),
        "insurance": box.insurance,
        "insurance_result": result(wagers, box, "insurance"),
        "offer": turns.choice(felt.rules, box, box.hands[0], offer) if offer else None,
        "switched": box.switched,
        "side_bets": [
            {"name": name, "stake": stake, "result": result(wagers, box, "side_bet", name=name)}
            for name, stake in sorted(box.side_bets.items())
        ],
    }


def hand_fields(hand):
    has_two_totals = hand.is_soft and hand.total < 21
    return {
        "cards": hand.cards,
        "total": hand.total,
        "hard_total": hand.hard_total,
        "is_soft": hand.is_soft,
        "is_bust": hand.total > 21,
        "label": f"{hand.hard_total}/{hand.total}" if has_two_totals else f"{hand.total}",
    }


def player_hand_fields(hand):
    return {
        **hand_fields(hand),
        "doubled": bool(hand.doubles),
        "doubles": len(hand.doubles),
        "doubled_for": hand.doubles if hand.doubled_for_less else [],
        "surrendered": "surrender" in hand.actions,
        "rescued": "rescue" in hand.actions,
        "from_power_split": hand.from_power_split,
    }


def hand_view(hand, turn, wager):
    return {
        **player_hand_fields(hand),
        "stake": hand.stake,
        "is_active": hand is turn.hand and bool(turn.actions),
        "result": wager,
        "free": hand.free,
        "hand_id": hand.hand_id,
    }


def result(wagers, box, kind, place=None, name=None):
    wanted = {"box": box.number, "kind": kind, "hand": place, "name": name}
    return next((wager for wager in wagers if wanted.items() <= wager.items()), None)


def settlement(wagers):
    return {
        "wagers": wagers,
        "staked": sum(wager["stake"] for wager in wagers),
        "returned": sum(wager["returned"] for wager in wagers),
        "net": sum(wager["net"] for wager in wagers),
    }
