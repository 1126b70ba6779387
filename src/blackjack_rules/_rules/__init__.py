"""Rule options, their files and their description."""
