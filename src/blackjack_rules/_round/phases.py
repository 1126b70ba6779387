"""What a round can be waiting for."""

from enum import StrEnum


class Phase(StrEnum):
    """What a round is waiting for."""

    EARLY_SURRENDER = "early_surrender"
    """Each box that is offered it answers SURRENDER or DECLINE."""
    INSURANCE = "insurance"
    """Each box that has an offer answers INSURE, EVEN_MONEY or DECLINE."""
    PLAYING = "playing"
    """A hand hits, stands, doubles, splits, surrenders or is rescued."""
    KEEP_OR_REPLACE = "keep_or_replace"
    """A hand has seen its Power Double card."""
    OVER = "over"
    """The round is settled or void."""
    SWITCH = "switch"
    """Each pair of boxes answers SWITCH or DECLINE, after the peek."""
    DEALING = "dealing"
    """A :class:`LiveRound` is waiting for a card, or for the peek."""


OFFER_PHASES = (Phase.EARLY_SURRENDER, Phase.INSURANCE, Phase.SWITCH)
