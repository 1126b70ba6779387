"""One round: what is legal, how the dealer plays and what is paid."""
