"""The Rules value: its options, its files and its description."""
