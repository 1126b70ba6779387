import random
from functools import cache

from blackjack_rules.strategy import Chart

UPCARDS = "A23456789T"


@cache
def random_chart(seed):
    """A chart that makes every kind of play, in places where no sound chart would."""
    chance = random.Random(seed)

    def row(*cells):
        return {upcard: chance.choice(cells) for upcard in UPCARDS}

    totals = [f"hard {n}" for n in range(4, 22)] + [f"soft {n}" for n in range(12, 22)]
    rows = {total: row("H", "H", "H", "S", "Wh", "Wds", "Dh", "Rh", "Xrs") for total in totals}
    rows |= {f"pair {card}": row("P", "P", "P", "Xp", "Rp", "N", "Dh") for card in UPCARDS}
    rows |= {
        f"power split {low}+{high}": row("X", "N")
        for low in range(2, 11)
        for high in range(low, 11)
    }
    rows |= {f"keep {total}": row("4", "17", "20", "22") for total in totals[::2]}
    rows |= {f"{total} with 4 cards": row("H", "S") for total in totals}
    rows |= {f"{total} with 5+ cards": row("Dh", "S") for total in totals[::2]}
    rows |= {f"free {total}": row("H", "S", "Dh") for total in totals[::2]}
    rows |= {f"doubled {total}": row("S", "Ds", "Rs", "Drs") for total in totals}
    rows |= {f"free doubled {total}": row("S", "Ds", "Rs") for total in totals[::3]}
    rows |= {f"worth {name}": row(*range(-9, 9)) for name in [*totals, "pair 8", "blackjack"]}
    rows |= {"cards 6+7": row("H", "S"), "cards A+7": row("H", "Ds")}
    return Chart(rows)
