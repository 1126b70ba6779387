"""A game's par sheet: how a round can end, and the sheet that sets it out."""
