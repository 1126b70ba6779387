"""Sessions: rounds that are played from one bankroll, until it or the evening runs out."""
