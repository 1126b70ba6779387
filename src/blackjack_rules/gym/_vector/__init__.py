"""The vector environment, which plays many rounds at once by looking the rules up in arrays."""
