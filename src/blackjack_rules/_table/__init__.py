"""Bets, the balance and the shoe between rounds."""
