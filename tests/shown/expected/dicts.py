"""What `to_dict()` makes of a view."""

from decimal import Decimal

NOT_SENT = ("active_box", "active_hand")
SENT_ONLY_IF_SET = ("removed_ranks", "infinite_deck")


def sent(value):
    if isinstance(value, dict):
        return {key: sent(field) for key, field in value.items() if is_sent(key, field)}
    if isinstance(value, list):
        return [sent(member) for member in value]
    return amount_text(value) if isinstance(value, Decimal) else value


def is_sent(key, value):
    return bool(value) if key in SENT_ONLY_IF_SET else key not in NOT_SENT


def amount_text(amount):
    """An amount has no exponent and no spare zeros, and zero has no sign."""
    return f"{amount.normalize():f}" if amount else "0"
