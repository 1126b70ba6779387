"""Settle cards that were dealt elsewhere, such as on a real table. No round is needed."""

from blackjack_rules import Box, PlayerHand, SettlementError, presets, settle

boxes = [
    Box.of("AS KD", bet=5, number=0),
    Box.of("TC 6H", bet=20, number=1, insured=True),
    Box(2, bet=10, hands=["8S TD", PlayerHand("8H 3C 9D", doubled=True)]),  # A split.
]
settlement = settle(presets.VEGAS_STRIP, boxes, dealer="AH 7C")
for wager in settlement.wagers:
    print(f"box {wager.box} {wager.kind} of {wager.stake}: {wager.outcome} {wager.net:+}")
print(f"staked {settlement.staked}, returned {settlement.returned}, net {settlement.net:+}")

# Cards that the rules could not have led to are refused, so a misdeal is never paid.
try:
    settle(presets.VEGAS_STRIP, boxes, dealer="AH 5C")
except SettlementError as error:
    print(f"refused: {error}")
