"""The cards that are left in a shoe, the chance of each next card, and the dealer's odds."""
