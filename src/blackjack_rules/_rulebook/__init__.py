"""The rule book as pure functions: what a hand may do, what the dealer does, and what is paid."""
