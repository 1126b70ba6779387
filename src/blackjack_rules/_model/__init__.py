"""Errors, money, cards, hands and the shoe: everything that needs no rules."""
