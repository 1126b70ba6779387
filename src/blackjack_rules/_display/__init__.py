"""Drawing, text tables, and rows for data frames. Nothing here knows the rules."""
