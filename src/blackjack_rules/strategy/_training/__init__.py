"""Drills and reviews: practising a chart, and checking a round against one."""
