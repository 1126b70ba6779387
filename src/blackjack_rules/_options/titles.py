"""The names of pay lines, side bets, actions and outcomes, as a player should read them."""

import re

_SMALL_WORDS = ("a", "and", "of", "the")
_WORDS = {"power_double": "Power Double", "power_split": "Power Split", "push_22": "push on 22"}


def in_words(code: str) -> str:
    """Spell an action or an outcome as it is written in the middle of a sentence."""
    return _WORDS.get(code, code.replace("_", " "))


def line_title(name: str) -> str:
    """Spell a name such as ``five_card_21`` in words. Any other kind of name is already a title.

    >>> line_title("five_card_21"), line_title("spaded_678"), line_title("Big 21!")
    ('Five-card 21', '6-7-8 in spades', 'Big 21!')
    """
    if not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name):
        return name
    words = name.replace("_card_", "-card_").split("_")
    words = ["-".join(word) if word in ("678", "777") else word for word in words]
    if words[0] == "spaded":
        words = [*words[1:], "in spades"]
    text = " ".join("blackjack" if word == "natural" else word for word in words)
    return text[0].upper() + text[1:]


def bet_title(name: str) -> str:
    """Spell a bet's name likewise, with capitals as on a table's felt.

    >>> bet_title("match_the_dealer"), bet_title("21+3")
    ('Match the Dealer', '21+3')
    """
    if (title := line_title(name)) == name:
        return name
    words = title.split()
    return " ".join(w if w in _SMALL_WORDS else w[0].upper() + w[1:] for w in words)
