"""One round: its course, its money, and what hosts see and store of it."""
