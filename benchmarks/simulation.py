"""The compiled path on one core and on two, beside blackjack21, and its memory."""

from statistics import median

from peer import peak_megabytes, peer_rounds_per_second, seconds

from blackjack_rules import presets
from blackjack_rules.simulation import simulate

RUNS = 7


def speed(rounds, workers, path="compiled"):
    return rounds / seconds(lambda: simulate(presets.POWER, rounds, workers=workers, path=path))


def main():
    print(f"first call, with Numba's import and any compiling: {1 / speed(1, 1):.1f} s")
    for rounds in (10**7, 10**8):
        speed(rounds, 2)
        print(f"peak memory after {rounds:,} rounds: {peak_megabytes():.1f} MB")
    runs = [
        (speed(3 * 10**7, 1), speed(6 * 10**7, 2), peer_rounds_per_second()) for _ in range(RUNS)
    ]
    one, two, peer = map(median, zip(*runs, strict=True))
    ratio = median(one / peer for one, _, peer in runs)
    print(f"one core: {one:,.0f} rounds/s, {ratio:.0f} times blackjack21's {peer:,.0f}")
    print(
        f"two cores: {two:,.0f} rounds/s, {median(two / one for one, two, _ in runs):.2f} times one"
    )
    engine = speed(20_000, 1, "engine")
    print(f"engine path, one core: {engine:,.0f} rounds/s, {engine / peer:.2f} times blackjack21")


if __name__ == "__main__":
    main()
