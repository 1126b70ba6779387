"""What becomes of each wager on a felt, from the cards alone."""

from decimal import Decimal
from fractions import Fraction
from itertools import permutations

from tests.shown.hands import Hand

RUNS = "A23456789TJQK", "23456789TJQKA"


def rounded_down(rules, amount):
    """M1, M2"""
    if rules.money_unit:
        return amount // Fraction(rules.money_unit) * rules.money_unit
    return Decimal(amount.numerator) / amount.denominator


def is_charlie(rules, hand):
    return len(hand.cards) == rules.charlie and hand.total <= 21


def always_line(felt, box, hand):
    """Return the best line by which a hand wins whatever the dealer has, if any (L6)."""
    if hand.doubles or hand.total > 21 or {"surrender", "even_money"} & set(hand.actions):
        return None
    return best_line([line for line in felt.rules.bonuses if line.always], hand, felt, box)


def hand_outcome(felt, box, hand):
    """The first line that fits decides (T1 to T11, V2 to V4, V7, X3, L6)."""
    rules, dealer, always_wins = felt.rules, felt.dealer, always_line(felt, box, hand)
    dealer_has_natural = dealer.is_ace_and_ten
    natural_wins_ties = rules.blackjack_always_wins or rules.twenty_one_wins or always_wins
    is_surrender_too_late = rules.surrender == "late" and dealer_has_natural
    ties_21 = rules.natural_ties_21 and not rules.dealer_wins_ties and hand.total == 21
    lines = [
        (hand.total > 21, "bust"),
        ("even_money" in hand.actions, "even_money"),
        ("rescue" in hand.actions, "rescue"),
        ("surrender" in hand.actions and not is_surrender_too_late, "surrender"),
        (box.is_natural and dealer_has_natural and not natural_wins_ties, "push"),
        (box.is_natural, "blackjack"),
        (hand.total == 21 and rules.twenty_one_wins, "win"),
        (always_wins, "charlie" if is_charlie(rules, hand) else "win"),
        (dealer_has_natural and ties_21 and "surrender" not in hand.actions, "push"),
        (dealer_has_natural, "lose"),
        (is_charlie(rules, hand), "charlie"),
        (dealer.total == 22 and rules.dealer_22_pushes, "push_22"),
        (dealer.total > 21 or dealer.total < hand.total, "win"),
        (dealer.total == hand.total and not rules.dealer_wins_ties, "push"),
    ]
    return next((outcome for fits, outcome in lines if fits), "lose")


def hand_result(felt, box, hand):
    """Return a hand's outcome, what it returns before rounding, and the bonus line that paid."""
    rules, stake = felt.rules, Fraction(hand.stake)
    has_raised = box.has_split or hand.doubles
    if rules.original_bets_only and felt.dealer.is_ace_and_ten and has_raised:  # V5
        if hand is box.hands[0]:
            return "lose", stake - Fraction(box.bet), None
        return "push", stake, None
    outcome = hand_outcome(felt, box, hand)
    if outcome in ("win", "charlie", "blackjack"):
        odds, line = rules.blackjack_pays if box.is_natural else 1, None
        bonus = None if hand.doubles else best_line(rules.bonuses, hand, felt, box)
        if bonus and bonus.pays > odds:  # L2
            odds, line = bonus.pays, bonus.name
        elif always := always_line(felt, box, hand):  # L6
            line = always.name
        return outcome, stake + odds * Fraction(hand.riding), line
    if outcome == "rescue":
        return outcome, Fraction(hand.doubles[-1]), None
    share = {"even_money": 2, "push": 1, "push_22": 1, "surrender": Fraction(1, 2)}
    return outcome, stake * share.get(outcome, 0), None


def insurance_result(felt, box):
    """T12"""
    if felt.dealer.is_ace_and_ten:
        return "win", 3 * Fraction(box.insurance), None
    return "lose", Fraction(0), None


def side_bet_result(felt, box, name):
    """L3, L4, L7"""
    bet, stake = felt.rules.side_bets[name], Fraction(box.side_bets[name])
    if bet.natural_pushes and Hand(box.dealt).is_ace_and_ten:
        return "push", stake, None
    pair = [each for each in felt.boxes.values() if each.number // 2 == box.number // 2]
    cards = {
        "hand": box.dealt,
        "hand_and_upcard": box.dealt + felt.dealer.cards[:1],
        "pair": [card for each in pair for card in each.dealt],
        "dealer": felt.dealer.cards,
    }
    if line := best_line(bet.lines, Hand(cards[bet.of]), felt, box):
        return "win" if line.pays else "push", (1 + line.pays) * stake, line.name
    return "lose", Fraction(0), None


def best_line(lines, hand, felt, box):
    fitting = [line for line in lines if fits(line, hand, felt, box)]
    return max(fitting, key=lambda line: line.pays, default=None)


def fits(line, hand, felt, box):
    """L1"""
    ranks, suits = [card[0] for card in hand.cards], [card[1] for card in hand.cards]
    kinds = {"rank": ranks, "suit": suits, "colour": [suit in "HD" for suit in suits]}
    upcard = felt.dealer.cards[0] if felt.dealer.cards else "??"  # A live round can be void first.
    conditions = [
        not line.min_cards or len(ranks) >= line.min_cards,
        not line.max_cards or len(ranks) <= line.max_cards,
        not line.totals or hand.total in line.totals,
        not line.hard_totals or hand.hard_total in line.hard_totals,
        not line.ranks or sorted(ranks) == sorted(line.ranks),
        all(len(set(kinds[likeness])) == 1 for likeness in line.same),
        not line.suit or all(suit == line.suit for suit in suits),
        not line.run or any("".join(sorted(ranks, key=run.index)) in run for run in RUNS),
        not line.natural or box.is_natural,
        not line.unsplit or not box.has_split,
        not line.dealer_natural or felt.dealer.is_ace_and_ten,
        not line.matches or sum(card[0] == upcard[0] for card in box.dealt) >= line.matches,
        not line.suited_matches or box.dealt.count(upcard) >= line.suited_matches,
        not line.sets or has_sets(ranks, line.sets),
    ]
    return all(conditions)


def has_sets(ranks, sets):
    """Try every way of giving each set a rank of its own."""
    return any(
        all(ranks.count(rank) >= size for rank, size in zip(chosen, sets, strict=True))
        for chosen in permutations(set(ranks), len(sets))
    )


def wagers(felt):
    """Return the fields of each `Wager` that is decided by now, in a settlement's order."""
    decided = []
    for box in felt.boxes.values():
        if felt.is_over:
            for place, hand in enumerate(box.hands):
                result = hand_result(felt, box, hand)
                decided.append(wager(felt, box, "hand", hand.stake, result, place, hand.free))
        if felt.is_over and box.insurance:
            result = insurance_result(felt, box)
            decided.append(wager(felt, box, "insurance", box.insurance, result))
        for name, stake in sorted(box.side_bets.items()):
            if felt.is_over or name in box.paid_side_bets:
                result = side_bet_result(felt, box, name)
                decided.append(wager(felt, box, "side_bet", stake, result, name=name))
    return decided


def wager(felt, box, kind, stake, result, place=None, free=0, name=None):
    outcome, returned, line = ("void", Fraction(stake), None) if felt.is_void else result  # T13
    returned = rounded_down(felt.rules, returned)
    return {
        "box": box.number,
        "hand": place,
        "kind": kind,
        "outcome": outcome,
        "stake": stake,
        "returned": returned,
        "net": returned - stake,
        "free": Decimal(free),
        "name": name,
        "line": line,
    }
