"""Rounds per second through Round, beside blackjack21, and memory over a million rounds."""

from statistics import median

from peer import peak_megabytes, peer_rounds_per_second, seconds

from blackjack_rules import Action, Round, Rules

ROUNDS = 20_000
PAIRS = 15


def play(rounds):
    """One box, a new secure shuffle every round: hit below 17, decline insurance, read the net."""
    rules = Rules()
    net = 0
    for _ in range(rounds):
        game = Round.deal(rules, [10])
        while not game.is_over:
            if Action.DECLINE in game.legal_actions:
                game = game.apply(Action.DECLINE)
            else:
                game = game.apply(Action.HIT if game.active_hand.total < 17 else Action.STAND)
        net += game.settlement.net
    return net


def main():
    # The three take turns, so that a busy moment on the machine slows them alike.
    runs = [
        (
            ROUNDS / seconds(lambda: play(ROUNDS)),
            peer_rounds_per_second(ROUNDS),
            peer_rounds_per_second(ROUNDS // 4, shuffle_every_round=True),
        )
        for _ in range(PAIRS)
    ]
    print(f"blackjack-rules: {median(run[0] for run in runs):,.0f} rounds/s")
    for column, name in ((1, "dealt to 75%"), (2, "shuffling every round")):
        speed = median(run[column] for run in runs)
        ratio = median(run[0] / run[column] for run in runs)
        print(f"blackjack21 {name}: {speed:,.0f} rounds/s; ours is {ratio:.2f} times that")
    before = peak_megabytes()
    play(1_000_000)
    print(f"peak memory: {before:.1f} MB before a million rounds, {peak_megabytes():.1f} MB after")


if __name__ == "__main__":
    main()
