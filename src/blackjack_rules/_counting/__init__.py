"""Counting cards: systems, a running count, and index plays. Its names are in ``simulation``."""
