"""Receipts: what a player keeps of a round, and how it is checked."""
