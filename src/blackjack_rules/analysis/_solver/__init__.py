"""What play is worth: a hand, a split, one decision and the whole game."""
