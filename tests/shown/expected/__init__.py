"""What should be shown, as plain dicts with a key for every field and property."""
