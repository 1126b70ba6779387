"""Working out a chart, and what each change to one would gain. This needs NumPy."""
